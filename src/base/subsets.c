#include "base/subsets.h"

#include "base/bits.h"

#include <assert.h>

uint64_t binomial(int n, int k) {
    if (k < 0 || k > n)
        return 0;
    assert(n <= 60); // or the products below could pass 64 bits
    uint64_t ways = 1;
    for (int i = 0; i < k; i++)
        ways = ways * (uint64_t)(n - i) / (uint64_t)(i + 1);
    return ways;
}

uint32_t nth_subset(int n, int k, uint64_t index) {
    assert(n <= 32 && index < binomial(n, k));
    uint32_t subset = 0;
    uint64_t ways = binomial(n, k);
    for (; k > 0; n--) {
        const uint64_t without_top = ways * (uint64_t)(n - k) / (uint64_t)n;
        if (index < without_top) {
            ways = without_top;
            continue;
        }
        subset |= bit_at(n - 1);
        index -= without_top;
        ways -= without_top;
        k--;
    }
    return subset;
}
