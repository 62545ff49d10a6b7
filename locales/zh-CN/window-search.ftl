settings-search = 搜索

meaning-title = 按意思搜索
meaning-text = 搜索始终会匹配词语及其变形。在本机装上一个小模型后，它还能找到不同说法和其他语言的内容，还能发现更多重复的记忆。
meaning-offer = 还可以查找不同说法和其他语言。
meaning-private = 模型只需从 Hugging Face Hub 下载一次，之后在本机运行，不会发送你的任何文字。
meaning-install = 下载模型（{ $megabytes } MB）
meaning-stop = 停止
meaning-remove = 移除模型
meaning-state = { $state ->
    [ready] 模型已安装
    [damaged] 模型无法使用
   *[missing] 模型尚未安装
}
meaning-from-folder = 没有网络时，可以从文件夹安装：memtend model install --from DIR
