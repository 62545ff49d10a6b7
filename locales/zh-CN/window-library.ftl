library-everything = 全部记忆
library-projects = 项目
library-store = 项目或存储
library-choose = 选择项目或存储…
library-next = 下一个项目
library-previous = 上一个项目
library-tab-summary = 概况
library-tab-all = 全部
library-tab-about_you = 关于你
library-tab-facts = 事实
library-tab-rules = 规则
library-tab-logs = 日志
library-tab-other = 其他
library-all-agents = 所有智能体
library-loaded-whole = 每次对话开始时，{ $agent } 都会读到这些内容。
library-loaded-line = 每次对话中，{ $agent } 都会读到它的一行摘要，需要时再打开全文。
library-loaded-on_demand = { $agent } 只在需要时才读取它。
library-loaded-unlisted = 索引里没有这条笔记，所以对话开始时 { $agent } 不知道有它。
library-loaded-left_out = { $agent } 读不到它。{ $why }
library-unloaded-on_demand = 按需加载
library-unloaded-unlisted = 不在索引中
library-unloaded-left_out = 未加载
library-live = 当前
library-archive = 归档
library-show-live = 离开归档
library-show-archive = 查看归档
library-index = 索引，每次对话都会加载
library-disabled = 已停用
library-dead-link = 这个链接没有指向任何内容
library-cut = { $reader } 不会加载以下内容
library-empty = 这里还没有记忆
library-empty-text = 智能体保存笔记、事实或日志后，它们会立即出现在这里。
library-empty-archive = 归档是空的
library-empty-archive-text = 归档的内容仍留在磁盘上，但智能体不再看到；你可以随时在这里恢复。
library-more = 更多操作
library-new = 新建笔记、事实或日志…
library-search = 在这里搜索
library-picture = 在图谱中查看
library-search-end = 结束搜索
library-outside-link = （不是笔记）
library-backlinks = 链接到这里的笔记
library-hook = 它在索引中的摘要：{ $hook }
library-left = 有 { $count } 项保持原样：
summary-told = 在这里，每次对话一开始会读到
summary-told-global = 在任何项目中，每次对话一开始会读到
summary-told-nothing = 在这里开始对话时，你的智能体不会读到任何记忆或规则。
summary-tokens = 约 { $count } 个 token
summary-past-limit = 另有 { $count } 条放不下，永远不会被加载。
summary-no-doubts = { $count ->
    [0] 这里还没有可核查的笔记或事实。
   *[other] 没有发现疑点。共 { $count } 条，你已确认 { $confirmed } 条。
}
summary-kept = 这里保存的内容
summary-newest = 最新的事实
summary-index = 索引
summary-about-about_you = 你是谁，喜欢怎样工作
summary-about-facts = 智能体了解到的情况
summary-about-rules = 指令文件及其中的每条规则
summary-about-logs = 每天做了什么
summary-about-other = 技能、待办等

## Forms

library-new-title = { $kind ->
    [note] 新建笔记
    [document] 新建文档
    [log] 新建日志
   *[other] 新建事实
}
library-details = 重命名或修改信息…
library-details-title = 笔记信息
library-set-type = 更改类型…
library-branches = 限定分支…
library-dsh-only = { $on ->
    [true] 仅供 dsh 使用
   *[other] 也提供给其他智能体
}
library-field-store = 保存到
library-field-day = 日期
library-field-title = 标题
library-field-title-hint = 显示在索引中
library-field-hook = 索引摘要
library-field-hook-hint = 索引里跟在标题后的一句话，智能体每次都会读到
library-field-description = 描述
library-field-description-hint = 用一句话说明内容
library-field-name = 文件名
library-field-name-hint = 改名后，指向它的链接会一并更新
library-field-why = 为什么
library-field-how = 怎么用
library-field-wrong = 错误的内容
library-field-wrong-hint = 会在全部记忆中查找
library-field-right = 正确的内容
library-wikilink-hint = 支持 Markdown，输入 [[ 可链接其他笔记
library-type-hint = { $type ->
    [user] 你是谁
    [feedback] 怎样与你协作
    [project] 目标和决定
    [moment] 发生过的事
    [upcoming] 计划中的事
    [self] 智能体自己
   *[reference] 东西在哪里
}

## Correcting

library-correct = 更正…
library-correct-several = 一起编辑 { $count } 项
library-correct-title = 在所有地方更正
library-correct-confirm = { $count ->
    [0] 更正
   *[other] 更正 { $count } 项
}
library-correct-archive = 改为归档
library-correct-keep = 保留
library-correct-alone = 没有其他相似或包含这些内容的条目。
library-alike = 相似度 { $percent }%
library-origin-written = 写于{ $day }
library-origin-branch = { $branch } 分支
library-origin-first = 最早记录：{ $actor ->
    [person] 你
    [agent] 智能体
   *[outside] 智能体或其他程序
}保存于 { $time }
library-origin-last = 最近一次：{ $actor ->
    [person] 你
    [agent] 智能体
   *[outside] 智能体或其他程序
}修改于 { $time }

## Moving and exporting

library-move = 移动
library-copy = 复制到…
library-move-to = 移动到…
library-copy-to = 复制到…
library-move-title = 将 { $count } 项移动到“{ $to }”
library-copy-title = 将 { $count } 项复制到“{ $to }”
library-losses = 带不过去的内容
library-no-losses = 所有内容都会原样保留。
library-export = 导出…
library-export-scope = 导出“{ $what }”…
library-export-save = 保存为 { $format ->
    [json] JSON
   *[markdown] Markdown
}…
library-export-copy = 复制为 { $format ->
    [json] JSON
   *[markdown] Markdown
}
library-exported = 已导出。
library-init = 在项目中新建笔记文件夹…
library-init-where = 在哪个项目中创建？
library-init-other = 其他文件夹…
library-init-exists = 这个项目已经有笔记文件夹了。

## Logs and sync

library-until = 回到某一天
library-until-text = 请按年-月-日输入日期，例如 { $day }。
library-copy-week = 复制这一周的日志
library-pleased = 正面反馈
library-displeased = 负面反馈
library-feedback-manual = 应你的要求记录
library-conflicts = 有 { $count } 条内容因同步冲突暂时缺失，解决后才会恢复。
library-conflicts-title = 同步冲突
library-conflicts-text = 智能体暂时看不到这些条目。它们都在收件箱中，可以在那里选择保留哪一方。
library-conflict-base = 共同的旧版本
library-conflict-ours = 本机
library-conflict-theirs = 远端

## Search

search-placeholder = 搜索全部记忆，或输入命令…
search-filters = 筛选
search-project = 项目
search-owner = 智能体
search-kind = 种类
search-item_type = 类型
search-branch = 分支
search-date = 日期
search-archived = 含归档
search-any = 不限
search-range = { $ends ->
    [since] { $since }起
    [until] 截至{ $until }
   *[both] { $since }至{ $until }
}
search-range-other = 自定日期范围…
search-range-title = 日期范围
search-range-text = 包含起止两天。留空的一端不设限。
library-field-since = 从
library-field-since-hint = 如 2026-03-01
library-field-until = 到
library-field-until-hint = 如 2026-03-31
search-since = { $days ->
    [0] 今天
    [365] 最近一年
   *[other] 最近 { $days } 天
}
search-older = { $days ->
    [365] 一年以前
   *[other] { $days } 天以前
}
search-kinds = { $kind ->
    [note] 笔记
    [fact] 事实
    [document] 文档
    [entity] 图谱实体
    [skill] 技能
    [suggestion] 建议
    [todo] 待办
    [log] 日志
    [scratch] 便笺
   *[instructions] 指令文件
}
search-all = 查看全部 { $count } 条结果
search-nothing = 没有匹配的内容。试试减少关键词，或把归档也包含进来。
search-nothing-text = 试试减少关键词或筛选条件，或把归档也包含进来。
