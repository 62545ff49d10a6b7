### 审计的按钮和对话框。

audit-button = 请 { $agent } 审计
audit-button-running = 正在审计：{ $done }/{ $total }
audit-agent = 智能体
audit-project = 项目
audit-start = 启动 { $agent }
audit-resume = 继续审计
audit-again = 全部重新审计
audit-stop = 停止
audit-hide = 在后台进行
audit-open-inbox = 到收件箱查看
audit-finished = 审计已完成。
audit-title = 审计项目的记忆
audit-working = { $agent } 正在对照代码逐条检查 { $project } 的记忆。发现的问题会放进收件箱。
audit-quoted-memory = 记忆：{ $title }
audit-quoted-gone = 一条后来被改动或移除的记忆
audit-no-projects = 审计会对照代码检查项目的记忆，但这台电脑上还没有哪个项目存有记忆。
audit-stopped = 审计已停止。已报告的结果都已保留。
