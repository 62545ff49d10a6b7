# Findings of Health that may be nothing, and so are only worth knowing.

finding-orphan-hinted = The index does not list this note. The project’s instructions name its folder or something like it, so the agent may still find it.
finding-conflict-copy-same = A sync tool or git left this copy of “{ $original }”. The two say the same, so nothing is lost.
finding-null-byte = Line { $line } has a null byte. Git and search tools take the file for binary, and Memtend does not write to it. Delete the byte in an editor.
finding-orphan-left-out = { $agent } can’t find this note. The index is short of room or leaves out many notes, so that may be on purpose.
finding-orphan-twin = The index does not list this note, but lists “{ $other }”, which is much like it. One may have replaced the other, so compare them.
