// Whether the player beats the ghosts to the exit, by breadth-first search. Ghosts pass through
// walls, so only the nearest one's distance from the exit matters, and they need no search.
#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <queue>

const int DX[] = {0, 0, -1, 1}, DY[] = {-1, 1, 0, 0};
static char board[1000][1002];
// One more than the turn of arrival, or 0 for never.
static int arrival[1000][1000];

int main() {
    int rows, columns, exit_x = 0, exit_y = 0, ghost = INT_MAX;
    if (scanf("%d %d ", &rows, &columns) != 2) return 2;
    std::queue<std::pair<short, short>> queue;
    for (int y = 0; y < rows; y++) {
        if (!fgets(board[y], sizeof board[y], stdin)) return 2;
        for (int x = 0; x < columns; x++) {
            if (board[y][x] == 'D') exit_x = x, exit_y = y;
            if (board[y][x] == 'N') arrival[y][x] = 1, queue.emplace(x, y);
        }
    }
    auto to_exit = [&](int x, int y) { return abs(x - exit_x) + abs(y - exit_y); };
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < columns; x++)
            if (board[y][x] == 'G') ghost = std::min(ghost, to_exit(x, y));
    for (; !queue.empty(); queue.pop()) {
        auto [x, y] = queue.front();
        if (board[y][x] == 'D') return puts("Yes"), 0;
        for (int d = 0; d < 4; d++) {
            int nx = x + DX[d], ny = y + DY[d];
            if (nx < 0 || ny < 0 || nx >= columns || ny >= rows || arrival[ny][nx]) continue;
            if (board[ny][nx] == '#' || arrival[y][x] + to_exit(nx, ny) >= ghost) continue;
            arrival[ny][nx] = arrival[y][x] + 1;
            queue.emplace(nx, ny);
        }
    }
    puts("No");
}
