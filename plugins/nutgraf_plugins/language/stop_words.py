"""Function words. Stored backgrounds and models depend on the English and Chinese lists."""

from functools import cache
from pathlib import Path

ENGLISH = """
a about above according across actually after afterwards again against ago ah all almost alone
along already also although always am among amongst an and another any anybody anyhow anyone
anything anyway anywhere are aren't around as at away be became because become becomes becoming
been before behind being below beside besides between beyond both but by ca can can't cannot could
couldn't d despite did didn't do does doesn't doing don't done down during e.g each eh either else
elsewhere enough er et etc even ever every everybody everyone everything everywhere except few for
from further furthermore get gets getting go goes going gonna got gotta had hadn't has hasn't hast
hath have haven't having he he'd he'll he's hence her here here's hereby herein hers herself him
himself his hmm how however huh i i'd i'll i'm i've i.e if in indeed instead into is isn't it
it'll it's its itself just least less let let's like ll m many may maybe me meanwhile might mine
mm mm-hmm more moreover most mostly mr mrs ms much must mustn't my myself n't namely neither never
nevertheless no nobody none nonetheless nor not nothing now nowhere of off often oh ok okay on
once one ones only onto or other others otherwise ought our ours ourselves out over own per
perhaps quite rather re really s said same say saying says seem seemed seems several shall shalt
she she'd she'll she's should shouldn't since so some somebody somehow someone something sometimes
somewhat somewhere still such t than that that'll that's the thee their theirs them themselves
then thence there there's thereafter thereby therefore therein thereof these they they'd they'll
they're they've this those thou though through throughout thus thy till to together too toward
towards uh uh-huh um under unless until unto up upon us ve versus very via vs wanna was wasn't we
we'd we'll we're we've well were weren't what what's whatever when whence whenever where whereas
whereby wherein wherever whether which whichever while whilst who who's whoever whom whose why
will with within without won't would wouldn't ye yeah yep yes yet you you'd you'll you're you've
your yours yourself yourselves ain't al cetera
""".split()

CHINESE = """
的 地 得 了 着 著 过 之 所 者 也 乎 矣 焉 哉 罢 吧 吗 呢 啊 呀 哦 嗯 呃 哎 唉 嘛
啦 哈 么 呵 哪 喔 哟 罢了 而已 的话 似的 是 有 在 和 与 及 或 而 但 并 且 则 即 若
如 虽 因 故 乃 又 就 都 还 才 却 便 再 已 曾 将 要 会 能 可 该 很 太 更 最 较 挺
不 没 未 别 无 非 只 仅 正 总 竟 亦 皆 把 被 让 给 对 向 从 自 于 以 为 由 到 至
往 按 据 比 跟 同 用 使 令 当 我 你 您 他 她 它 咱 伊 谁 其 此 这 那 每 各 某 另
些 个 等 们 上 下 中 里 内 外 前 后 时 来 去 说 一 两 几 多 好 做 像 我们 你们 他们
她们 它们 咱们 自己 大家 别人 人家 本人 这个 那个 这些 那些 这样 那样 这么 那么 这里 那里
这儿 那儿 这种 那种 这时 那时 这边 那边 这次 这一 这是 那是 这位 哪里 哪个 哪些 什么 甚么
怎么 怎样 怎么样 如何 为什么 多少 其中 其他 其它 其余 其实 各种 各个 每个 某些 任何 所有
一切 一个 一些 一种 一点 一下 一样 一般 一直 一定 一起 一面 一边 一位 一次 两个 几个 有些
有的 有点 有时 许多 很多 不少 更多 以及 或者 或是 还是 而且 并且 而是 但是 可是 然而 不过
只是 虽然 尽管 即使 如果 假如 倘若 要是 只要 只有 除非 无论 不管 因为 由于 所以 因此 因而
于是 从而 进而 然后 接着 此外 另外 同时 不但 不仅 既然 以便 以免 否则 总之 例如 比如 比如说
譬如 就是 就是说 也就是说 不是 也是 都是 总是 还有 没有 不会 不能 不要 不可 不再 可以 可能
能够 应该 应当 必须 需要 已经 曾经 正在 将要 仍然 依然 终于 忽然 突然 立刻 马上 常常 往往
经常 非常 十分 特别 比较 更加 相当 几乎 大约 大概 也许 或许 似乎 仿佛 好像 当然 确实 的确
实在 真的 甚至 尤其 究竟 到底 难道 原来 本来 对于 关于 至于 通过 根据 按照 为了 除了 随着
经过 针对 作为 以为 认为 觉得 进行 之一 之后 之前 之间 之中 之类 之外 以后 以前 以上 以下
以来 后来 现在 当时 时候 起来 出来 下来 下去 上来 过来 来说 而言 等等 如此 所谓 是否 是不是
并不 并非 未必 不同 分别 具有 使得 得到 成为 首先 其次 最后 实际上 事实上 一方面 另一方面
里面 上面 下面 为此 对此 与其 及其
便是 只得 只好 不必 一会 一会儿 这块 的时候 这样子 大家好
""".split()

JAPANESE = "事 物 為 時 方 中 上 下 等 私 他 的 何 人 場合".split()

KOREAN = """
이 그 저 것 수 등 및 더 또 또는 그리고 그러나 하지만 그래서 따라서 또한 있다 없다 있는
없는 하다 한다 했다 하는 된다 되는 이다 위해 대한 대해 통해 같은 이런 그런 우리 나 너 때
중 한 할 안 잘 매우 가장 모든 있습니다 합니다 입니다 있었다
""".split()


@cache
def of_other_languages() -> dict[str, list[str]]:
    """The lists in stop-words.txt, by ISO 639-1 code."""
    text = (Path(__file__).with_name("data") / "stop-words.txt").read_text("utf-8")
    _, *sections = text.split("\n[")
    return {code: words.split() for code, words in (each.split("]", 1) for each in sections)}
