# Fixes, compaction
