// Whether the player beats the ghosts to the exit, by one breadth-first search for each side.
#include <cstdio>
#include <queue>

const int DX[] = {0, 0, -1, 1}, DY[] = {-1, 1, 0, 0};
static char board[1000][1002];
static int rows, columns;
// One more than the turn of arrival, or 0 for never.
static int ghost[1000][1000], player[1000][1000];

// Spreads from every `from`, and says whether it gets to the exit.
template <bool IS_PLAYER> static bool spread(char from, int (*arrival)[1000]) {
    std::queue<std::pair<short, short>> queue;
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < columns; x++)
            if (board[y][x] == from) arrival[y][x] = 1, queue.emplace(x, y);
    for (; !queue.empty(); queue.pop()) {
        auto [x, y] = queue.front();
        if (IS_PLAYER && board[y][x] == 'D') return true;
        for (int d = 0; d < 4; d++) {
            int nx = x + DX[d], ny = y + DY[d], turn = arrival[y][x] + 1;
            if (nx < 0 || ny < 0 || nx >= columns || ny >= rows || arrival[ny][nx]) continue;
            if (IS_PLAYER && (board[ny][nx] == '#' || (ghost[ny][nx] && ghost[ny][nx] <= turn))) continue;
            arrival[ny][nx] = turn;
            queue.emplace(nx, ny);
        }
    }
    return false;
}

int main() {
    if (scanf("%d %d ", &rows, &columns) != 2) return 2;
    for (int y = 0; y < rows; y++)
        if (!fgets(board[y], sizeof board[y], stdin)) return 2;
    spread<false>('G', ghost);
    puts(spread<true>('N', player) ? "Yes" : "No");
}
