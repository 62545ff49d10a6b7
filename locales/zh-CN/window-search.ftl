settings-search = 搜索

meaning-title = 按意思搜索
meaning-text = 搜索始终会匹配词语及其变形。在本机装上一个小模型后，它还能找到不同说法和其他语言的内容，收件箱和健康检查也能发现更多重复。
meaning-offer = 还可以查找不同说法和其他语言。
meaning-private = 模型来自 Hugging Face Hub。下载是唯一的网络请求，任何文字都不会离开本机。
meaning-install = 下载模型（{ $megabytes } MB）
meaning-stop = 停止
meaning-remove = 移除模型
meaning-state = { $state ->
    [ready] 模型已安装
    [damaged] 模型无法使用
   *[missing] 模型尚未安装
}
meaning-named = 此文件夹由 MEMTEND_MODEL 指定。
meaning-from-folder = 没有网络时，可以从文件夹安装：memtend model install --from DIR
meaning-installing = 正在下载模型：{ $done } / { $total } MB
meaning-indexing = 模型正在从新到旧阅读你的记忆：{ $done } / { $total }
meaning-unused = 这次只按词语查找。{ $cause }
meaning-match = { $how ->
    [meaning] 意思相近
   *[partial] 部分匹配
}
meaning-alike = 相近
