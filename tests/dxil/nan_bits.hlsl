// Integers with the bits of NaNs, infinity and -0.0, which vkd3d and dxil-spirv keep in floats.
RWStructuredBuffer<uint> Out : register(u0);
cbuffer Given : register(b1) { uint4 words; };
[numthreads(4, 1, 1)]
void main(uint t : SV_GroupIndex) {
  uint word = words.x;
  [branch] if (t == 1) {
    word = WaveReadLaneFirst(words.y);
  } else if (t > 1) {
    word = t == 2 ? words.z : words.w;
  }
  Out[t] = word;
}
