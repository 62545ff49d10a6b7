pad-private = 智能体不会读取这里的内容。
pad-placeholder = 随手记点什么，会自动保存。
pad-saved = 已保存
pad-saving = 正在保存…
pad-unsaved = 未保存
pad-trouble = 无法显示便笺
pad-conflict = 另一个程序改动了相同的行。在你做出选择之前不会保存。
