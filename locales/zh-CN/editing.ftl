# Editing

refusal-edit_conflict = 你编辑期间，同样的几行被改动了，因此没有保存。
invalid-approve-elsewhere = 建议只能批准到提出它的智能体的记忆库。要交给 { $value }，请先批准，再移动。
