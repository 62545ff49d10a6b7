nav-graph = 图谱
graph-choose = 选择图谱
graph-empty = 还没有实体
graph-empty-text = 有些智能体（例如使用 MCP 记忆服务器的）会把人、项目以及它们之间的关系记在知识图谱里。它们保存的内容会显示在这里。
graph-trouble = 无法显示这个图谱

## The list

graph-entities = 实体
graph-search = 搜索这个图谱
graph-no-match = 搜索范围是名称、类型和观察。
graph-filter-type = 按类型筛选
graph-all-types = 全部类型
graph-order = 排序方式
graph-order-connected = 关系最多
graph-order-name = 名称
graph-order-newest = 最新
graph-repeated-mark = 重复

## The picture

graph-picture = { $count } 个实体及其关系的示意图。可用方向键移动。
graph-near = 相邻
graph-whole = 全貌
graph-shown = { $count } / { $total }
graph-expand = 展开相邻实体…
graph-zoom-in = 放大
graph-zoom-out = 缩小
graph-fit = 适应窗口
graph-enlarge = 只看图
graph-shrink = 显示实体详情

## An entity

graph-name = 名称
graph-type = 类型
graph-observe = 添加一条观察
graph-move-observation = 移到另一个实体
graph-hidden-why = dsh-tool-memory 只把每个实体的前五条观察给模型看。
graph-no-relations = 还没有任何关系。
graph-outgoing = 指向
graph-incoming = 来自

## Changes

graph-new = 新建实体
graph-rename = 重命名
graph-retype = 更改类型
graph-relate = 添加关系
graph-relate-to = 把“{ $name }”关联到…
graph-reverse = 反转方向
graph-merge = 合并
graph-merge-into = 把“{ $name }”合并到…
graph-merge-keep = 保留哪个名称？
graph-merge-title = 合并到“{ $name }”
graph-merge-text = “{ $name }”保留自己的名称和类型，并获得其他实体的全部观察和关系。
graph-merge-verb = 合并
graph-delete-title = { $count ->
    [1] 删除“{ $name }”
   *[other] 删除 { $count } 个实体
}
graph-cascade = 将同时删除 { $count } 条关系
graph-copy = 复制到另一个图谱
graph-copy-title = 复制到{ $graph }
graph-copy-verb = 复制
graph-move = 移到另一个图谱
graph-move-title = 移到{ $graph }
graph-move-verb = 移动
graph-transfer-text = 两端都在目标图谱里的关系会一并带过去。目标图谱里已有的实体会补上它缺少的观察。
graph-repairs = { $count } 项可修复
graph-repair-verb = 修复
