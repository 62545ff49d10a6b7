import { Random, times } from "./random.ts";

const DAY_MS = 86_400_000;

const COMMON_ENGLISH = `the a test and of on when must build keep run file branch deploy service config user
  review database cache request only every release error token schema retry queue worker lint script`.split(
  /\s+/,
);
const COMMON_CHINESE =
  "项目 代码 测试 必须 提交 用户 配置 上线 分支 数据 接口 文档 缓存 不要 检查 服务".split(" ");
const HANZI = [
  ..."方案流程容器镜像账号订单支付页面组件样式请求响应超时重试备份恢复监控告警证书域名队列消息格式编码",
];
const SYLLABLES = [..."bcdhjlmnprstw"].flatMap((consonant) => [..."aeiou"].map((vowel) => consonant + vowel));

/**
 * Nonsense with the statistics of real notes: Zipf-distributed words, a third of the lines Chinese.
 * For searches, "test" and "项目" are common; "quokka" and "麒麟" are in one line of 500.
 */
export class Prose {
  readonly #english: string[];
  readonly #chinese: string[];
  #slugs = 0;

  constructor(
    readonly random: Random,
    private readonly days: number,
    private readonly today: Date,
  ) {
    const coin = (parts: string[], length: number) => times(length, () => random.pick(parts)).join("");
    this.#english = [...new Set([...COMMON_ENGLISH, ...times(20_000, () => coin(SYLLABLES, 3))])];
    this.#chinese = [...new Set([...COMMON_CHINESE, ...times(2000, () => coin(HANZI, 2))])];
  }

  line(fewest: number, most: number): string {
    const { random } = this;
    const chinese = random.chance(1 / 3);
    const vocabulary = chinese ? this.#chinese : this.#english;
    const words = times(random.between(fewest, most), () => random.pickByRank(vocabulary));
    if (random.chance(1 / 500)) words.push(chinese ? "麒麟" : "quokka");
    if (chinese)
      return `${words.toSpliced(words.length >> 1, 0, ` ${random.pick(COMMON_ENGLISH)} `).join("")}。`;
    return `${words.join(" ").replace(/^./, (first) => first.toUpperCase())}.`;
  }

  paragraph(): string {
    return times(this.random.pick([1, 1, 1, 1, 2, 3]), () => this.line(8, 36)).join("\n");
  }

  /** Never the same twice. */
  slug(): string {
    const word = () => this.#english[this.random.between(10, 500)];
    return `${word()}-${word()}-${(this.#slugs++).toString(36)}`;
  }

  date(daysAgo = this.random.between(0, this.days - 1)): string {
    return new Date(this.today.getTime() - daysAgo * DAY_MS).toISOString().slice(0, 10);
  }

  clock(): string {
    const twoDigits = (low: number, high: number) => String(this.random.between(low, high)).padStart(2, "0");
    return `${twoDigits(8, 23)}:${twoDigits(0, 59)}`;
  }

  sometimes(probability: number, text: string): string {
    return this.random.chance(probability) ? text : "";
  }
}
