#pragma once

#include <cstdio>

// This needs <cstdio> first.
#include <jpeglib.h>

namespace offstage::renderer {

enum class JpegTableKind { Dc, Ac };

// Gives a code to every symbol that a baseline file can hold, and keeps the table's own symbols
// about as short as they were. A table that was made for a sample then fits the whole picture.
void completeHuffmanTable(JHUFF_TBL& table, JpegTableKind kind);

}  // namespace offstage::renderer
