// A sparse memory that remembers which bytes were written.
#include "frontend/layout/data_image.h"

namespace marsc::frontend {

bool DataImage::store(uint32_t address, uint64_t value, uint32_t size) {
  const isa::AddressRange* segment = segment_of(address);
  if (segment == nullptr) return false;
  // MARS checks only the first byte. What would spill out of the segment's last word is dropped.
  const isa::AddressRange words{segment->first, segment->last | 3};
  for (; size > 0 && words.contains(address); --size, ++address, value >>= 8) {
    if (latest_ == nullptr || latest_number_ != address / page_size) {
      latest_number_ = address / page_size;
      latest_ = &pages_[latest_number_];
    }
    latest_->bytes[address % page_size] = static_cast<uint8_t>(value);
    latest_->written[address % page_size] = true;
  }
  return true;
}

std::vector<isa::DataChunk> DataImage::chunks() const {
  std::vector<isa::DataChunk> chunks;
  for (const auto& [number, page] : pages_) {
    for (uint32_t offset = 0; offset < page_size; ++offset) {
      if (!page.written[offset]) continue;
      const uint32_t address = number * page_size + offset;
      if (chunks.empty() || chunks.back().address + chunks.back().bytes.size() != address) {
        chunks.push_back({address, {}});
      }
      chunks.back().bytes.push_back(page.bytes[offset]);
    }
  }
  return chunks;
}

const isa::AddressRange* DataImage::segment_of(uint32_t address) const {
  for (const auto* segment :
       {&layout_.data, &layout_.stack, &layout_.kernel_data, &layout_.devices}) {
    if (segment->contains(address)) return segment;
  }
  return nullptr;
}

}  // namespace marsc::frontend
