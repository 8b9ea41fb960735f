//! Messages on standard input and output.

use std::io::{self, ErrorKind, Write};
use std::string::FromUtf8Error;

use lsp_server::{ErrorCode, Message};
use serde_json::json;

pub(super) enum Input {
    Message(Message),
    /// It was framed as a message, so the next one can still be read.
    Garbled,
    End(io::Result<()>),
}

pub(super) fn read() -> Input {
    let is_framed = |error: &io::Error| {
        error.kind() == ErrorKind::InvalidData
            && (error.to_string().starts_with("malformed LSP payload")
                || matches!(error.get_ref(), Some(cause) if cause.is::<FromUtf8Error>()))
    };
    match Message::read(&mut io::stdin().lock()) {
        Ok(Some(message)) => Input::Message(message),
        Ok(None) => Input::End(Ok(())),
        Err(error) if is_framed(&error) => Input::Garbled,
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Input::End(Ok(())),
        Err(error) => Input::End(Err(error)),
    }
}

/// A failure is ignored: an editor that no longer reads has closed the input too.
pub(super) fn write(message: impl Into<Message>) {
    let _ = message.into().write(&mut io::stdout().lock());
}

/// The answer to [`Input::Garbled`] has a null `id`, which a [`Message`] cannot have.
pub(super) fn refuse_garbled() {
    let error = json!({"code": ErrorCode::ParseError as i32, "message": "not a JSON-RPC message"});
    let body = json!({"jsonrpc": "2.0", "id": null, "error": error}).to_string();
    let mut out = io::stdout().lock();
    let _ = write!(out, "Content-Length: {}\r\n\r\n{body}", body.len()).and_then(|()| out.flush());
}
