cli-audit-ask = 要启动 { $agent } 吗？[y/N]
cli-audit-again = 要从头再审一遍，请加上 --again。
cli-audit-inbox = 用“memtend inbox”查看提议，用“memtend show ID”查看每条的证据。
cli-audit-resume = 已报告的结果都已保留。再次运行同一命令（不加 --again）即可接着审计。
