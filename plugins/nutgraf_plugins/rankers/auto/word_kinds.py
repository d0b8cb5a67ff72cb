"""Words that do the same job, in English and Chinese. What each kind is worth is learned.

A kind lets the labels of one language, and of one word, teach the model about all the others.
Models rely on these lists and their order: to change one, add a new list and a new signal.
"""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from nutgraf import Corpus, WordList
from nutgraf.arrays import Flags, Ints
from nutgraf_plugins.language.lexicons import lexicon_for


class WordKinds:
    def __init__(
        self, words_by_kind: Mapping[str, str], pairs_by_kind: Mapping[str, str] = {}
    ) -> None:
        """A word stands for all its inflections. One that is listed twice is of the later kind.

        A pair such as "being+article" names two kinds of word. Where they follow one another, the
        second word takes the pair's kind.
        """
        self._names = [*words_by_kind, *pairs_by_kind]
        self.count = len(self._names)
        self._lists = list(words_by_kind.values())
        #: For the kinds of two words in a row, the kind that the second ends up with.
        self._after = np.tile(np.arange(self.count + 1), (self.count + 1, 1))
        for kind, pairs in enumerate(pairs_by_kind.values(), len(words_by_kind)):
            for pair in pairs.split():
                self._after[*self.numbers(pair.replace("+", " "))] = kind
        self._has_pairs = bool(pairs_by_kind)

    def numbers(self, names: str) -> Ints:
        return np.array([self._names.index(name) for name in names.split()])

    def of_tokens(self, corpus: Corpus) -> Ints:
        """Each token's kind, or `count` if it is of none."""
        listed, kinds_of_listed = self._terms_and_kinds
        kinds = kinds_of_listed[corpus.of_terms(listed)][corpus.terms]
        if self._has_pairs:
            in_pairs = self._after.take(kinds[:-1] * (self.count + 1) + kinds[1:])
            same_sentence = corpus.token_sentences[1:] == corpus.token_sentences[:-1]
            np.copyto(kinds[1:], in_pairs, where=same_sentence)
        return kinds

    def present(self, kinds: Ints, rows: Ints, size: int) -> Flags:
        """For each kind and each of `size` rows, whether one of some tokens is of it and in it."""
        found = np.zeros((self.count + 1) * size, bool)
        found[kinds * size + rows] = True
        return found.reshape(-1, size)[:-1]

    @cached_property
    def _terms_and_kinds(self) -> tuple[WordList, Ints]:
        terms = lexicon_for("en").terms
        kinds = {
            term: kind for kind, words in enumerate(self._lists) for term in terms(words.split())
        }
        return WordList(list(kinds)), np.array([*kinds.values(), self.count])


IN_SENTENCES = WordKinds(
    {
        "purpose": """
            goal aim purpose mission objective intended designed motivation vision focus dedicated
            目标 目的 旨在 致力 致力于 宗旨 使命 愿景 初衷 为了 专注 面向 意在
        """,
        "document": """
            document guide tutorial post article proposal rfc pep policy page chapter lesson
            lecture report paper repository repo adr specification charter handbook
            本文 本章 本节 本篇 文档 指南 教程 文章 这篇 本书 本课 政策 手册 报告 提案 章节
            仓库 本次 此次
        """,
        "describing": """
            describes outlines explains covers introduces presents discusses defines explores
            summarizes overview
            介绍 描述 讲解 阐述 探讨 讨论 分享 概述 讲述 记录 梳理 整理
        """,
        "proposing": """
            propose suggest recommend argue believe advice idea prefer
            提出 提议 建议 推荐 认为 主张 思路 想法 最好
        """,
        "announcing": """
            announce released launch pleased excited happy proud thrilled today available
            发布 宣布 推出 正式 高兴 上线 很高兴 今天
        """,
        "deciding": """
            decided decision agreed agreement approved consensus voted chose chosen adopt accepted
            unanimously motion
            决定 决议 同意 批准 达成 采用 采纳 一致
        """,
        "cause": """
            cause root due because triggered resulted led reason
            原因 导致 由于 因为 造成 引起 根因 引发 源于
        """,
        "incident": """
            outage incident unavailable failed failure unable degraded downtime affected impact
            crash vulnerability
            故障 事故 中断 失败 影响 宕机 漏洞 报警 崩溃
        """,
        "fix": """
            fixed resolved restored mitigated reverted rollback solution solve prevent avoid
            approach
            修复 解决 恢复 回滚 解决方案 方案 避免 防止 办法
        """,
        "problem": """
            problem challenge difficult hard lack currently limitation cannot risk
            问题 挑战 痛点 困难 缺乏 无法 难以 瓶颈 风险 不足
        """,
        "importance": """
            important key main primary core major essential crucial critical biggest fundamental
            central significant highlights notable best
            重要 关键 主要 核心 最大 本质 根本 重点 亮点 重大 真正 至关重要 严重 显著
        """,
        "concluding": """
            conclusion summary overall ultimately tldr takeaway found findings reveal shows
            总之 综上 综上所述 总结 总的来说 总体 结论 简而言之 发现 表明 总而言之 最终 可见
            显示 整体
        """,
        "offering": """
            provides allows enables lets helps supports offers
            提供 支持 允许 帮助 用于 用来 能够 使得 实现 协助
        """,
        "means": "through via based by 通过 基于 利用 借助",
        "product": """
            tool library framework platform plugin package system service project program utility
            toolkit
            工具 框架 平台 插件 系统 项目 组件 引擎 中间件
        """,
        "defining": """
            means refers defined called known
            一款 一种 一套 是指 指 称为 定义 即 所谓 简称 就是
        """,
        "dividing": """
            consists comprises includes divided contains parts types
            分为 包括 包含 组成 构成 分成 两种 三种 三个
        """,
        "change": """
            new now adds added improved longer deprecated removed breaking replace
            新增 新 优化 改进 增强 废弃 移除 升级 特性 不再 引入 全新 新版本
        """,
        "benefit": """
            faster easier simple simplify reduce better efficient benefit advantage performance
            increase
            提升 提高 降低 减少 简化 高效 性能 更好 优势 好处 大幅 更加 高性能
        """,
        "obligation": """
            must required shall should prohibited never always mandatory responsible
            必须 应当 不得 禁止 应该 务必 一定 不要 须 负责
        """,
        "example": """
            example instance e.g suppose imagine say consider
            例如 比如 举例 示例 例子 假设 譬如 假如 为例
        """,
        "pointing elsewhere": """
            see below above here figure table link refer details information read learn
            如下 下图 上图 参考 参见 详见 链接 所示 详情 请参阅 更多 见 查看 阅读 如图 图
            了解
        """,
        "listing": "following follows 以下 下面 下列",
        "courtesy": """
            thanks thank grateful contributors welcome please feedback contact questions join hope
            tuned sponsor hello hi
            感谢 谢谢 欢迎 联系 反馈 关注 希望 敬请 致谢 期待 大家好 您好
        """,
        "instruction": """
            click run install open select enter copy command file directory folder
            点击 运行 执行 安装 打开 输入 命令 文件 目录 参数 调用
        """,
        "aside": """
            note although though maybe probably perhaps actually just anyway course sometimes
            注意 注 当然 可能 也许 或许 顺便 备注 提示
        """,
        "contrast": "but however instead rather yet unfortunately 但 但是 然而 不过 却 而是 其实",
        "consequence": "so therefore thus hence 所以 因此 因而 从而 为此",
        "addition": """
            also additionally furthermore moreover another other similarly
            另外 此外 同时 还 同样 也 以及
        """,
        "sequence": "first then next finally step 首先 然后 接着 接下来 其次 最后 于是 随后",
        "background": """
            many often usually ago previously traditionally years history
            很多 许多 通常 经常 常见 传统 随着 近年来 以前 当时 往往
        """,
        "I": "i my me i'm i've 我 笔者",
        "we": "we our us we're we've we'll 我们",
        "you": "you your you're you'll 你 您 大家",
        "pronoun": """
            it they them he she these those
            它 它们 他们 他 她 这些 这样 这个 那 其 这种 其中 上述
        """,
        "this": "this 本 该 此 这 这是",
        "condition": "if when unless once 如果 若 当",
        "negation": "not no don't doesn't isn't 不 没有 不是 不能 不会 并非",
        "legal": "license copyright trademark warranty 版权 许可证 转载",
        "being": "is are 是",
        "past": "was were had 了",
        "future": "will plan going 将 计划 将会",
        "article": "a an 一个",
        "clause": "to that",
        "essence": "在于 就在于",
        "amount": "percent million billion twice half 倍 万 亿",
        "vague": "some several various few 一些 某些 有些 部分",
        "all": "all any every each everyone anyone 所有 任何 每个 全部",
        "supposing": "would could might",
        "comparing": "than compared unlike 相比 相较 优于 相对",
        "ease": "automatically without 自动 无需 即可 只需",
    },
    {
        "self-reference": "this+document this+product",
        "definition": "being+article being+defining",
        "thesis": "being+clause purpose+being importance+being",
    },
)

IN_HEADINGS = WordKinds(
    {
        "summary": """
            summary abstract tldr tl synopsis highlights takeaways executive nutshell key
            摘要 概要 简述 亮点 导读 要点 重点 概览 速览
        """,
        "introduction": """
            introduction intro about what description overview
            简介 介绍 前言 引言 什么 关于 概述 定义 概念
        """,
        "goal": "goal purpose objective mission scope aim vision 目标 目的 宗旨 愿景 范围",
        "motive": """
            motivation background context why problem rationale
            背景 动机 为什么 问题 现状 痛点 起因 需求
        """,
        "decision": """
            decision proposal solution outcome resolution proposed recommendation fix mitigation
            remediation agreed
            决定 方案 决议 解决 解决方案 建议 解决问题
        """,
        "design": """
            design architecture approach works principles
            设计 架构 原理 思路 整体 总体 原则
        """,
        "cause": "cause root impact happened trigger 原因 影响 根因 分析",
        "conclusion": """
            conclusion results findings closing final wrapping thoughts consequences
            总结 结论 小结 结语 结果 结束语
        """,
        "features": """
            features new changes improvements breaking benefits added
            特性 功能 特点 新增 优势 重要 变更 优化
        """,
        "setup": """
            installation install usage setup prerequisites requirements build configuration
            running testing started step download
            安装 使用 配置 部署 准备 步骤 编译 运行 下载 环境 快速
        """,
        "back matter": """
            references license acknowledgements acknowledgments thanks contributors contributing
            links resources contact credits further related appendix see reading community
            changelog sponsors
            参考 致谢 贡献 链接 许可 联系 附录 参考资料 相关 鸣谢 参考文献 社区 阅读 延伸
            许可证
        """,
        "people": """
            authors attendees attendance attending present participants members reviewers
            作者 讲师 嘉宾 参会 成员
        """,
        "detail": """
            example timeline alternatives faq questions notes non details log drawbacks exercises
            options
            示例 例子 常见问题 注意事项 注意 细节 代码 参数 练习
        """,
        "agenda": "agenda 议程",
        "next steps": "action next future lessons learned 计划 未来 展望 后续 规划",
    }
)
