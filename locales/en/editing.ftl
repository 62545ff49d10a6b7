# Editing

refusal-edit_conflict = The same lines were changed while you edited them, so nothing was saved.
invalid-approve-elsewhere = A suggestion can be approved only into a store of the agent that made it. To give it to { $value }, approve it and then move it.
