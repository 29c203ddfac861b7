#pragma once

uint scan(uint value) {
    return WavePrefixSum(value * FACTOR);
}
