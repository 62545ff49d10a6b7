# Findings of Health that may be nothing, and so are only worth knowing.

finding-orphan-hinted = The index does not list this note. The project’s instructions name its folder or something like it, so the agent may still find it.
finding-conflict-copy-same = A sync tool or git left this copy of “{ $original }”. The two say the same, so nothing is lost.
