count-relation = { $count } 条关系
count-observation = { $count } 条观察

## Operations

operation-graph-renamed = { $place }：重命名 { $items }
operation-graph-retyped = { $place }：更改 { $items }的类型
operation-graph-merged = { $place }：合并 { $items }
operation-graph-reassigned = { $place }：{ $items }移到另一个实体
operation-graph-copied = { $place }：向图谱复制 { $items }
operation-graph-moved = { $place }：向图谱移入 { $items }
operation-graph-repaired = { $place }：修复知识图谱

## Refusals

invalid-not-a-graph = { $value } 不是知识图谱，Memtend 不会改动它。
invalid-entity-name = 实体需要一个名称。
invalid-no-entity = 没有名为“{ $value }”的实体。
invalid-entity-exists = 已经有名为“{ $value }”的实体。请换个名称，或将两者合并。
invalid-no-observation = 该实体没有“{ $value }”这条观察。
invalid-observation-exists = “{ $value }”已经有这条观察。
invalid-no-relation = 没有 { $value } 这条关系。
invalid-relation-exists = 关系 { $value } 已经存在。
invalid-relation-end = 关系的两端都必须存在，但没有名为“{ $value }”的实体。请先创建它。
invalid-same-graph = 它们已经在这个图谱里了。请选择另一个。
invalid-graph-length = { $field ->
    [name] 名称
    [type] 类型
   *[other] 这条观察
}有 { $length } 个字符，dsh-tool-memory 会在第 { $limit } 个字符处截断。请缩短。

## Findings

finding-graph-bom = 文件以字节顺序标记（BOM）开头。MCP 记忆服务器会因此出错，dsh-tool-memory 会抹掉第一条记录。
fix-graph-bom = 去掉该标记
finding-graph-joined-lines = 从第 { $line } 行起，有 { $count } 行挤着多条记录。MCP 记忆服务器会因此出错，dsh-tool-memory 会抹掉它们。
fix-graph-joined-lines = 每条记录单独一行
finding-graph-untyped = 有 { $count } 行缺少“type”或 MCP 记忆服务器需要的其他键。它读不了这些行，下次写入时还会抹掉没有“type”的行。
fix-graph-untyped = 补上缺少的键
finding-graph-corrupt = 从第 { $line } 行起，有 { $count } 行不是完整的记录。MCP 记忆服务器会因此出错，dsh-tool-memory 会抹掉这些行。
fix-graph-corrupt = 移到图谱旁的文件里
finding-graph-repeated-entities = 有 { $count } 个实体在文件中出现了不止一次，例如“{ $name }”。dsh-tool-memory 只保留第一行，其余的会被抹掉。
fix-graph-repeated-entities = 合并重复的行
finding-graph-dangling = 有关系指向 { $count } 个不存在的实体，例如“{ $name }”。
fix-graph-dangling = 创建缺失的实体
finding-graph-repeated-relations = 从第 { $line } 行起，有 { $count } 行是重复的关系。
fix-graph-repeated-relations = 每种只留一条
finding-graph-repeated-observations = 有 { $count } 个实体带有重复的观察，例如“{ $name }”。
fix-graph-repeated-observations = 每种只留一条
finding-graph-alike-names = 实体“{ $keep }”还被写成“{ $others }”。智能体打开其中一个时会漏掉另一个。
fix-graph-alike-names = 合并到“{ $keep }”
finding-graph-alike-types = 实体类型“{ $keep }”还被写成“{ $others }”。
fix-graph-alike-types = 统一为“{ $keep }”
finding-graph-alike-relations = 关系类型“{ $keep }”还被写成“{ $others }”。
fix-graph-alike-relations = 统一为“{ $keep }”

## An entity

graph-first-seen = 首次出现：{ $time }
graph-seen-before = 早于 { $time }
graph-hidden = dsh 看不到
graph-cut-mark = 会被 dsh 截断
graph-missing = 实体不存在
graph-cut = dsh-tool-memory 会在第 { $limit } 个字符处截断这个{ $field ->
    [name] 名称
   *[other] 类型
}，并在下次写入时照此保存。
graph-repeated = 这个实体在文件中占了 { $count } 行。这里合在一起显示；dsh-tool-memory 只会保留第一行。
graph-late-entity = dsh-tool-memory 读取整个图谱时，模型只能看到前 { $limit } 个实体。这个实体只有靠搜索才能找到。
graph-late-relations = 它有 { $count } 条关系排在前 { $limit } 条之后，dsh-tool-memory 读取整个图谱时不会包含它们。

## The command

cli-graph-none = 没有找到知识图谱。可以用“memtend store add 文件”添加，或用“memtend graph create”新建。
cli-graph-several = 有多个图谱。请用 --graph 选择一个：{ $paths }
cli-graph-no-entities = 没有匹配的实体。
cli-graph-entity-types = 实体类型
cli-graph-relation-types = 关系类型
cli-graph-sound = 这个图谱没有问题。
cli-graph-fix = { $fix }：{ $command }
