count-relation = { $count ->
    [one] 1 relation
   *[other] { $count } relations
}
count-observation = { $count ->
    [one] 1 observation
   *[other] { $count } observations
}

## Operations

operation-graph-renamed = { $items } renamed in { $place }
operation-graph-retyped = { $items } given another type in { $place }
operation-graph-merged = { $items } merged in { $place }
operation-graph-reassigned = { $items } moved to another entity in { $place }
operation-graph-copied = { $items } copied to a graph in { $place }
operation-graph-moved = { $items } moved to a graph in { $place }
operation-graph-repaired = Knowledge graph repaired in { $place }

## Refusals

invalid-not-a-graph = { $value } is not a knowledge graph, so Memtend leaves it alone.
invalid-entity-name = An entity needs a name.
invalid-no-entity = There is no entity named “{ $value }”.
invalid-entity-exists = There is already an entity named “{ $value }”. Choose another name, or merge the two.
invalid-no-observation = The entity has no observation “{ $value }”.
invalid-observation-exists = “{ $value }” already has that observation.
invalid-no-relation = There is no relation { $value }.
invalid-relation-exists = The relation { $value } is already there.
invalid-relation-end = A relation needs both its ends, and there is no entity named “{ $value }”. Create it first.
invalid-same-graph = They are in that graph already. Choose another.
invalid-graph-length = This { $field ->
    [name] name
    [type] type
   *[other] observation
} has { $length } characters, and dsh-tool-memory would cut it at { $limit }. Shorten it.

## Findings

finding-graph-bom = The file starts with a byte order mark. The MCP memory server fails on it, and dsh-tool-memory erases the first record.
fix-graph-bom = Remove the mark
finding-graph-joined-lines = { $count ->
    [one] Line { $line } holds
   *[other] { $count } lines, from line { $line }, hold
} several records. The MCP memory server fails on that, and dsh-tool-memory erases them.
fix-graph-joined-lines = Give each record a line
finding-graph-untyped = { $count ->
    [one] Line { $line } lacks
   *[other] { $count } lines lack
} “type” or another key that the MCP memory server needs. It cannot read such lines, and erases those without “type” at its next write.
fix-graph-untyped = Add the missing keys
finding-graph-corrupt = { $count ->
    [one] Line { $line } is
   *[other] { $count } lines, from line { $line }, are
} not a whole record. The MCP memory server fails on that, and dsh-tool-memory erases such lines.
fix-graph-corrupt = Move to a file beside the graph
finding-graph-repeated-entities = { $count ->
    [one] “{ $name }” is
   *[other] { $count } entities, such as “{ $name }”, are
} in the file more than once. dsh-tool-memory keeps the first line and erases the rest.
fix-graph-repeated-entities = Join the repeats
finding-graph-dangling = { $count ->
    [one] A relation leads to “{ $name }”, which is not an entity.
   *[other] Relations lead to { $count } names that are not entities, such as “{ $name }”.
}
fix-graph-dangling = Create the missing entities
finding-graph-repeated-relations = { $count ->
    [one] Line { $line } repeats a relation.
   *[other] { $count } lines repeat a relation, from line { $line }.
}
fix-graph-repeated-relations = Keep one of each
finding-graph-repeated-observations = { $count ->
    [one] “{ $name }” has
   *[other] { $count } entities, such as “{ $name }”, have
} the same observation more than once.
fix-graph-repeated-observations = Keep one of each
finding-graph-alike-names = The entity “{ $keep }” is also spelled “{ $others }”. An agent that opens one misses the other.
fix-graph-alike-names = Merge into “{ $keep }”
finding-graph-alike-types = The entity type “{ $keep }” is also spelled “{ $others }”.
fix-graph-alike-types = Use “{ $keep }”
finding-graph-alike-relations = The relation type “{ $keep }” is also spelled “{ $others }”.
fix-graph-alike-relations = Use “{ $keep }”

## An entity

graph-first-seen = First seen { $time }
graph-seen-before = Before { $time }
graph-hidden = Hidden from dsh
graph-cut-mark = Cut by dsh
graph-missing = No such entity
graph-cut = dsh-tool-memory cuts this { $field ->
    [name] name
   *[other] type
} at { $limit } characters, and saves it so at its next write.
graph-repeated = The file has this entity on { $count } lines. They are shown together here; dsh-tool-memory would keep only the first.
graph-late-entity = When dsh-tool-memory reads the whole graph, the model sees the first { $limit } entities. It finds this one only by searching.
graph-late-relations = { $count ->
    [one] One of its relations comes
   *[other] { $count } of its relations come
} after the first { $limit }, where dsh-tool-memory stops when it reads the whole graph.

## The command

cli-graph-none = No knowledge graph was found. Add one with “memtend store add FILE”, or start one with “memtend graph create”.
cli-graph-several = There are several graphs. Choose one with --graph: { $paths }
cli-graph-no-entities = No entity matches.
cli-graph-entity-types = Entity types
cli-graph-relation-types = Relation types
cli-graph-sound = Nothing is wrong with this graph.
cli-graph-fix = { $fix }: { $command }
