/* The baseline of role_search.py: plain Zhang-Shasha from each query to every sample.
   Nodes and costs are laid out as in srl/engine/forest.py and costs.py. */
#include <stdint.h>

enum { LARGEST = 256 };
typedef struct { int32_t tag, relation, lemma, kind, leftmost, token, is_keyroot; } Node;
typedef const uint8_t Match[4][2][2][2];

static int trees[LARGEST][LARGEST + 1], forests[LARGEST + 1][LARGEST + 1];

static void fill(const Node *a, int x, const Node *b, int y, Match *match, const uint8_t *gap) {
    int left = a[x].leftmost, top = b[y].leftmost;
    forests[left][top] = 0;
    for (int j = top; j <= y; j++) forests[left][j + 1] = forests[left][j] + gap[b[j].kind];
    for (int i = left; i <= x; i++) {
        Node p = a[i];
        int deletion = gap[p.kind], best = forests[i + 1][top] = forests[i][top] + deletion;
        for (int j = top; j <= y; j++) {
            Node q = b[j];
            int whole = p.leftmost == left && q.leftmost == top;
            int inserted = best + gap[q.kind], deleted = forests[i][j + 1] + deletion;
            int matched = whole
                ? forests[i][j] + match[p.kind][q.kind][p.lemma != q.lemma][p.tag != q.tag][p.relation != q.relation]
                : forests[p.leftmost][q.leftmost] + trees[i][j];
            best = inserted < deleted ? inserted : deleted;
            best = forests[i + 1][j + 1] = matched < best ? matched : best;
            if (whole) trees[i][j] = best;
        }
    }
}

void scan(const Node *query, int size, const Node *nodes, const int32_t *starts, int count,
          Match *match, const uint8_t *gap, int32_t *distances) {
    for (int number = 0; number < count; number++) {
        const Node *sample = nodes + starts[number];
        int sample_size = starts[number + 1] - starts[number];
        for (int x = 0; x < size; x++)
            if (query[x].is_keyroot)
                for (int y = 0; y < sample_size; y++)
                    if (sample[y].is_keyroot) fill(query, x, sample, y, match, gap);
        distances[number] = trees[size - 1][sample_size - 1];
    }
}
