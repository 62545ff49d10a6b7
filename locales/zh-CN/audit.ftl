### 审计：开始前、进行中和结束后告诉用户的话。

audit-given = { $agent } 会拿到此项目的 { $count } 条记忆（约 { $tokens } 个 token），每条都附带与它最相近的记忆，其中可能有全局记忆。记忆里的凭据会被遮住。
audit-reads = 它只能读取 { $path }，读不到你的其他文件。你在其中隐藏的内容和顶层的 .env 文件也不会给它。
audit-unconfined = 在此系统上无法把 { $agent } 限制在 { $path } 之内。你能读的文件它都能读，包括隐藏的记忆。
audit-changes-nothing = 它不能改动任何东西，也不加载钩子和项目设置。它发现的问题会放进收件箱，由你决定。
audit-cost = 它使用你自己的 { $agent } 账户，读到的内容会发给它的模型。读代码的用量通常是记忆本身的许多倍。
audit-nothing = { $project } 没有待审计的记忆。
audit-audited = 有 { $count } 条记忆已经审计过，将跳过。
audit-settled = 有 { $count } 条记忆已由你确认或已有待处理的提议，将跳过。
audit-withheld = 有 { $count } 条记忆不在其中，因为智能体无权读取或修改那个记忆库。如果它是随项目而来的，可在“智能体视角”中信任它，或运行 `memtend context --trust`。
audit-count = 已检查 { $done }/{ $total } 条，{ $faults ->
        [0] 未发现问题
       *[other] { $faults } 条有问题
    }

audit-missing = 没有安装 { $agent }：Memtend 在你的路径中找不到名为“{ $program }”的程序。
audit-no-folder = { $project } 的文件夹不在这台电脑上，没有代码可以用来核对它的记忆。
audit-whole-home = { $path } 包含你的整个主目录，超出了审计该读的范围。请选择一个项目。
audit-bad-settings = 无法读取 { $path }，因此不知道该用哪个模型。请先修好它，再重新审计。
audit-already-running = 另一个审计正在进行。请等它结束，或将其停止。

audit-state-signed_out = { $agent } 尚未登录。请在终端运行“{ $program }”并登录。
audit-state-out_of_quota = { $agent } 的额度已用完。它的提示是：{ $said }
audit-state-slow = { $agent } 太久没有给出结论，已被停止。它可能没有联网，或者卡住了。
audit-state-gave_up = { $agent } 没有对其余的记忆给出可用的结论就停下了。换一个更强的模型也许会好些。
audit-state-failed = { $agent } 无法继续。它的提示是：{ $said }
audit-crashed = { $agent } 出错退出：{ $said }（审计需要较新的版本。）
audit-no-server = { $agent } 无法启动 Memtend 的工具。你所在组织的设置可能禁止了 MCP 服务器。
audit-no-sandbox = { $agent } 的沙箱无法启动，因此读不了项目：{ $said }

audit-verdict-true = 未发现问题
audit-verdict-outdated = 已过时
audit-verdict-contradicts = 有矛盾
audit-verdict-finished = 已经完成
audit-verdict-overlaps = 别处已有
audit-verdict-unwanted = 不该保留
audit-evidence = 证据（已由 Memtend 核对）
audit-no-such-file = 没有这个文件。
audit-not-in-code = 那里的代码中没有这段文字。
