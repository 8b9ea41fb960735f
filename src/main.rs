//! The `ghostwood` program.

fn main() -> std::process::ExitCode {
    ghostwood::cli::run()
}
