// Fewest turns with K knight jumps, by breadth-first search over cell and jumps left.
#include <cstdio>
#include <queue>

const int DX[] = {0, 0, -1, 1, -1, 1, -1, 1, -2, -2, 2, 2};
const int DY[] = {-1, 1, 0, 0, -2, -2, 2, 2, -1, 1, -1, 1};
static bool wall[200][200], seen[200][200][31];

struct State {
    short x, y, jumps;
    int turns;
};

int main() {
    int jumps, width, height;
    if (scanf("%d %d %d", &jumps, &width, &height) != 3) return 2;
    for (int y = 0; y < height; y++)
        for (int x = 0, c; x < width; x++) {
            while ((c = getchar_unlocked()) != EOF && c < '0') {}
            wall[y][x] = c == '1';
        }
    std::queue<State> queue;
    queue.push({0, 0, (short)jumps, 0});
    for (; !queue.empty(); queue.pop()) {
        State at = queue.front();
        if (at.x == width - 1 && at.y == height - 1) return printf("%d\n", at.turns), 0;
        for (int d = 0; d < (at.jumps ? 12 : 4); d++) {
            short x = at.x + DX[d], y = at.y + DY[d], left = at.jumps - (d >= 4);
            if (x < 0 || y < 0 || x >= width || y >= height || wall[y][x] || seen[y][x][left]) continue;
            seen[y][x][left] = true;
            queue.push({x, y, left, at.turns + 1});
        }
    }
    puts("-1");
}
