### 技能页面。

nav-skills = 技能
skills-source = 来源
skills-all-sources = 全部来源
skills-filter-all = 全部状态
skills-filter-on = 已启用
skills-filter-off = 已停用
skills-filter-trouble = 有警告
skills-search = 搜索技能
skills-empty = 还没有技能
skills-empty-text = 技能是智能体为某类任务加载的一组说明文件。你的智能体的技能都会显示在这里。
skills-no-match = 没有匹配的技能
skills-no-match-text = 换个关键词，或换个来源、筛选条件试试。
skills-enable = 启用
skills-disable = 停用
skills-file = 文件
skills-next-file = 下一个文件
skills-previous-file = 上一个文件
skills-show-source = 查看源码
skills-show-rendered = 查看排版
skills-show-winner = 查看实际生效的技能
skills-folders = 文件夹
skills-folders-title = 技能文件夹
skills-folders-text = 智能体从这些文件夹加载技能。移除自定义文件夹只是把它从智能体的列表中去掉，文件不会被删除。
skills-add-folder = 为 { $agent } 添加文件夹…
skills-remove-folder = 移除
