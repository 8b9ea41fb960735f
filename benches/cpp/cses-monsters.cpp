// A shortest way to the border ahead of the monsters, by one breadth-first search for both sides,
// the monsters first. With one exit it is enough to search from there for whoever is nearest.
#include <algorithm>
#include <cstdio>
#include <queue>
#include <string>
#include <vector>

const int DX[] = {0, 0, -1, 1}, DY[] = {-1, 1, 0, 0};
static char board[1000][1002];
// One more than the step by which a cell was reached, or 0 for never.
static char came_by[1000][1000];
static int rows, columns;

struct Visit {
    short x, y;
    bool is_player;
    int turns;
};
static std::queue<Visit> queue;

static void begin(Visit at) { came_by[at.y][at.x] = 1, queue.push(at); }
static bool on_border(int x, int y) { return !x || !y || x == columns - 1 || y == rows - 1; }

// Says how many cells were new.
static int spread(Visit at) {
    int count = 0;
    for (int d = 0; d < 4; d++) {
        short x = at.x + DX[d], y = at.y + DY[d];
        if (x < 0 || y < 0 || x >= columns || y >= rows || board[y][x] == '#' || came_by[y][x]) continue;
        came_by[y][x] = d + 1, count++;
        queue.push({x, y, at.is_player, at.turns + 1});
    }
    return count;
}

static int answer(Visit at, bool from_exit) {
    std::string route;
    for (int n = 0; n < at.turns; n++) {
        int d = came_by[at.y][at.x] - 1;
        route += "UDLR"[d ^ from_exit], at.x -= DX[d], at.y -= DY[d];
    }
    if (!from_exit) std::reverse(route.begin(), route.end());
    return printf("YES\n%d\n%s\n", at.turns, route.c_str()), 0;
}

int main() {
    if (scanf("%d %d ", &rows, &columns) != 2) return 2;
    std::vector<Visit> monsters, exits;
    Visit player{};
    for (short y = 0; y < rows; y++) {
        if (!fgets(board[y], sizeof board[y], stdin)) return 2;
        for (short x = 0; x < columns; x++) {
            if (board[y][x] == 'M') monsters.push_back({x, y, false, 0});
            if (board[y][x] == 'A') player = {x, y, true, 0};
            if (on_border(x, y) && board[y][x] != '#') exits.push_back({x, y, false, 0});
        }
    }
    if (exits.size() == 1) {
        Visit found{0, 0, false, rows * columns};
        for (begin(exits[0]); !queue.empty() && queue.front().turns <= found.turns; queue.pop()) {
            Visit at = queue.front();
            if (board[at.y][at.x] == 'M') return puts("NO"), 0;
            if (board[at.y][at.x] == 'A') found = {at.x, at.y, true, at.turns};
            spread(at);
        }
        return found.is_player ? answer(found, true) : (puts("NO"), 0);
    }
    for (Visit monster : monsters) begin(monster);
    begin(player);
    for (int players = 1; players > 0; queue.pop()) {
        Visit at = queue.front();
        if (at.is_player && on_border(at.x, at.y)) return answer(at, false);
        players += at.is_player * (spread(at) - 1);
    }
    puts("NO");
}
