todos-add = 添加待办
todos-add-placeholder = 添加待办…
todos-add-to = 添加到
todos-restore-to = 恢复到哪个项目…
todos-finish = 完成
todos-reopen = 重新打开
todos-done-at = 完成于 { $time }
todos-overdue = 逾期 { $count } 天

## Properties

todos-unset = 无
todos-status = 状态
todos-set-status = 设置状态…
todos-status-pending = 待处理
todos-status-doing = 进行中
todos-status-blocked = 受阻
todos-status-done = 已完成
todos-status-cancelled = 已取消
todos-quadrant = 优先级
todos-set-quadrant = 设置优先级…
todos-quadrant-q1 = 重要且紧急
todos-quadrant-q2 = 重要不紧急
todos-quadrant-q3 = 紧急不重要
todos-quadrant-q4 = 不重要不紧急
todos-quadrant-none = 未定优先级
todos-due = 截止日期
todos-set-due = 设置截止日期…
todos-no-due = 无截止日期
todos-category = 类别
todos-set-category = 设置类别…
todos-no-category = 无类别

## Views and filters

todos-layout = 布局
todos-list = 列表
todos-board = 四象限
todos-show-list = 以列表显示
todos-show-board = 以四象限显示
todos-next-cell = 下一个象限
todos-previous-cell = 上一个象限
todos-view-smart = 当前要紧
todos-view-open = 所有未完成
todos-view-all = 含已完成
todos-view-past = 含往日已完成的
todos-view-expired = 含往日未完成的
todos-in-list = 清单
todos-all-lists = 所有清单
todos-filter = 筛选
todos-no-filter = 不筛选
todos-due-only = 今天到期或已逾期

## Nothing to show

todos-empty = 这里没有待办
todos-empty-text = 你或智能体添加的待办，只要符合上方的筛选条件，就会显示在这里。
todos-empty-smart = 没有要紧的事
todos-empty-smart-text = 这里显示已到期的、重要的以及今天清单上的待办。
todos-show-open = 查看所有未完成的待办
todos-empty-cell = 把待办拖到这里，或按 { $key }。
