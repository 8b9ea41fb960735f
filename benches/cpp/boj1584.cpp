// Least damage across 501 x 501, by 0-1 breadth-first search.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <deque>

const int N = 501, DX[] = {0, 0, -1, 1}, DY[] = {-1, 1, 0, 0};
static char zone[N][N];
static int least[N][N];

int main() {
    for (int kind = 1; kind <= 2; kind++) {
        int count, x1, y1, x2, y2;
        if (scanf("%d", &count) != 1) return 2;
        while (count-- && scanf("%d %d %d %d", &x1, &y1, &x2, &y2) == 4)
            for (int y = std::min(y1, y2); y <= std::max(y1, y2); y++)
                memset(&zone[y][std::min(x1, x2)], kind, std::abs(x1 - x2) + 1);
    }
    memset(least, 0x3f, sizeof least);
    least[0][0] = 0;
    std::deque<std::pair<short, short>> queue{{0, 0}};
    while (!queue.empty()) {
        auto [x, y] = queue.front();
        queue.pop_front();
        if (x == N - 1 && y == N - 1) return printf("%d\n", least[y][x]), 0;
        for (int d = 0; d < 4; d++) {
            int nx = x + DX[d], ny = y + DY[d];
            if (nx < 0 || ny < 0 || nx >= N || ny >= N || zone[ny][nx] == 2) continue;
            if (least[y][x] + zone[ny][nx] >= least[ny][nx]) continue;
            least[ny][nx] = least[y][x] + zone[ny][nx];
            if (zone[ny][nx]) queue.emplace_back(nx, ny);
            else queue.emplace_front(nx, ny);
        }
    }
    puts("-1");
}
