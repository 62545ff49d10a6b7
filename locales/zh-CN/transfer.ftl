## 重新关联、备份、导入和其他主目录。

operation-reattached = 已将 { $project } 重新关联到 { $folder }
operation-imported = 已导入 { $file }

invalid-cancelled = 已取消，没有做任何更改。
invalid-backup-over-memory = { $value } 保存着记忆或 Memtend 自己的数据，备份不能替换它。请另选一个文件。
invalid-reattach-folder = { $value } 不是本机上的另一个文件夹。请选择项目现在所在的文件夹。
invalid-reattach-elsewhere = { $value } 是另一台机器上的项目，请在那台机器上重新关联。
invalid-reattach-no-place = 无法确定 { $value } 会把这个文件夹的记忆存在哪里。请先在该文件夹里启动它一次，然后重试。
invalid-reattach-name = { $value } 的名称不是有效文本，因此没有迁移任何内容。请改名后重试。
invalid-backup-foreign = { $value } 不是 Memtend 的备份。
invalid-backup-damaged = { $value } 不完整或已损坏，没有导入任何内容。请重新复制，或重新备份。
invalid-backup-newer = { $value } 由较新版本的 Memtend 生成。请先更新再导入。
invalid-backup-path = 备份中的“{ $value }”不在它的记忆库之内，因此没有导入任何内容。
invalid-backup-limit = 一份备份最多 { $total } MiB、{ $files } 个文件，单个文件最多 { $each } MiB。现已超出。
invalid-backup-name = 这个文件名在其他系统上无法使用。
invalid-home-name = 不能用“{ $value }”作为主目录的名称：名称为空或已被占用。
invalid-home-taken = { $value } 与你自己的主目录或已添加的主目录重叠。
invalid-home-unreached = { $value } 为空或无法访问。请先连接再添加。
invalid-home-empty = { $value } 中没有任何智能体的记忆。请选择用户主目录，或 .dsh 这类智能体自己的文件夹。
invalid-home-unknown = 没有名为“{ $value }”的主目录。

finding-home-offline = 主目录“{ $name }”已离线：无法访问 { $path }。恢复连接后，其中的记忆会重新显示。
finding-shared-key = Claude Code 分不清这些文件夹，会让它们共用同一份记忆：{ $folders }。它只按路径中的英文字母和数字来区分。请给其中一个改名，或在它的 .claude/settings.local.json 里设置 autoMemoryDirectory。

backup-hidden = 已在设置中隐藏。
backup-offline = 无法访问。
backup-gone = 它所在的文件夹已被移动或删除。
backup-partial = 没有生成备份，因为其中会缺少 { $others ->
        [0] { $path }
       *[other] { $path } 和另外 { $others } 处
    }。{ $why }
backup-last-copy = 没有覆盖 { $path }：其中的 { $store } 已不在原处，这可能是唯一的副本。请换个名称备份。
backup-is-partial = 这份备份不完整：有些记忆无法读取。
backup-done = 已备份 { $stores } 个记忆库中的 { $files } 个文件
transfer-skipped = 未包含
transfer-credential-file = 从文件名看，其中存有凭据。
transfer-tool-folder = 它属于 git 或包管理器，不是记忆。
transfer-over-cap = 这会让 { $path } 达到 { $used } { $unit ->
        [lines] 行
        [bytes] 字节
       *[other] 个字符
    }，而 { $reader } 的上限是 { $cap }。不会丢弃任何内容，但在你腾出空间之前，智能体可能无法全部加载或继续保存。

withheld-by-import = 导入时暂缓了这一条；在你批准之前，智能体看不到它。{ $why }
withheld-scan = 它像是凭据，或含有会被智能体拦截、导致其出错的文字。
withheld-forgotten = 其中有你让 Memtend 彻底遗忘过的文字。

import-no-place = 本机上的 { $owner } 没有这样的记忆库。请先配置或添加其文件夹，然后再次导入。
import-no-home = 它属于主目录“{ $name }”。请先添加或连接该主目录，然后再次导入。
import-no-folder = 它保存在 { $folder } 里，但本机没有这个文件夹。请把项目放到那里，然后再次导入。
import-held-back = 在收件箱里等你决定
import-adds = 新增：{ $items }
import-changes = 更新 { $count } 个已有条目。
import-nothing = 没有可导入的新内容。
import-skills-wait = 导入的技能会留在收件箱，等你批准。
import-projects = 项目
import-folder-unknown = 文件夹未知
import-folder-missing = 不在本机上
import-folder-made = 为其笔记新建文件夹
import-conflicts = 冲突
import-side-current = 本机现有
import-side-imported = 备份中的
import-keep-current = 保留现有
import-keep-imported = 采用备份
import-keep-both = 两者都留

reattach-only-notes = 文件夹里只有它的笔记，没有项目本身
reattach-left-behind = { $path } 留在原处。{ $why }
reattach-no-counterpart = 在新文件夹里，没有智能体会去读取它。
reattach-same-name = 名称相同
reattach-same-remote = git 远程仓库相同

transfer-stage-idle = 正在处理…
transfer-stage-reading = 正在读取记忆库…
transfer-stage-packing = 正在打包…
transfer-stage-unpacking = 正在检查备份…
transfer-stage-comparing = 正在与现有内容比对…
transfer-stage-writing = 正在导入…
transfer-stage-undoing = 正在撤回…

home-online = 在线
home-offline = 离线
home-elsewhere = 另一台机器
home-here = 本机

pick-backup = 将备份保存为
pick-import = 选择备份
pick-project = 选择项目现在所在的文件夹
pick-prefix = 选择这些项目现在所在的文件夹
pick-home = 选择主目录或智能体的文件夹

cli-backup-exists = { $path } 已存在。请换个名称，或加 --force 覆盖。
cli-backup-partial = { $why }请先解决，或加 --partial 把其余内容存到新文件。
cli-import-hint-held-back = 用 memtend show ID 查看，用 memtend approve ID 放行。
cli-import-bad-map = “{ $value }”不是由两个绝对路径组成的 OLD=NEW。
cli-import-ask = 保留现有 [m]、采用备份 [i]，还是两者都留 [b]？
cli-import-unanswered = 有 { $count } 处冲突需要决定，没有导入任何内容。请在终端中运行以逐个选择，或使用 --prefer、--resolve。
cli-import-ask-folders = 有笔记保存在这些项目里，但本机没有它们的文件夹。要新建吗？如果打算先克隆，请选否，克隆后再导入一次。[y/N]
cli-import-hint-map = 用 --map OLD=NEW 指明项目现在的位置。
cli-reattach-none = 所有项目的文件夹都在原处。
cli-reattach-no-guess = 没有找到相似的文件夹。
cli-reattach-how = 迁移项目的记忆：memtend reattach PROJECT FOLDER
cli-reattach-which = 请指明 { $project } 现在所在的文件夹：memtend reattach PROJECT FOLDER
cli-home-none = 目前只有你自己的主目录。添加其他主目录：memtend home add NAME FOLDER
cli-home-added = 已添加
cli-home-removed = 已移除
cli-home-checked = { $time } 检查过
