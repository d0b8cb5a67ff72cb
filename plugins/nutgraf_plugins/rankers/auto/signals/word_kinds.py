"""Words that do the same job, in English and Chinese. What each kind is worth is learned.

A kind lets the labels of one language, and of one word, teach the model about all the others.
Models rely on these lists and their order: to change one, add a new list and a new signal.
"""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from nutgraf import Corpus, WordColumn
from nutgraf.arrays import Ints
from nutgraf_plugins.language.lexicons import lexicon_for


class WordKinds:
    def __init__(self, words_by_kind: Mapping[str, str]) -> None:
        """A word stands for all its inflections. One that is listed twice is of the later kind."""
        self.count = len(words_by_kind)
        self._lists = list(words_by_kind.values())
        self._column = WordColumn(self._kinds_of, np.intp)

    def in_rows(self, corpus: Corpus) -> Ints:
        """For each kind and each row, how many such words the row has."""
        cells = corpus.of_terms(self._column)[corpus.terms] * len(corpus) + corpus.token_sentences
        counts = np.bincount(cells, minlength=(self.count + 1) * len(corpus))
        return counts.reshape(-1, len(corpus))[:-1]

    def _kinds_of(self, terms: list[str]) -> list[int]:
        return [self._kind_by_term.get(term, self.count) for term in terms]

    @cached_property
    def _kind_by_term(self) -> dict[str, int]:
        terms = lexicon_for("en").terms
        return {
            term: kind for kind, words in enumerate(self._lists) for term in terms(words.split())
        }


IN_SENTENCES = WordKinds(
    {
        "purpose": """
            goal goals aim aims purpose mission objective intended designed motivation vision
            目标 目的 旨在 致力 致力于 宗旨 使命 愿景 初衷 为了
        """,
        "this document": """
            document guide tutorial post article proposal rfc policy page chapter lesson lecture
            report paper repository adr specification
            本文 本章 本节 本篇 文档 指南 教程 文章 本报告 这篇 本书 本课 政策
        """,
        "describing": """
            describes outlines explains covers introduces presents shows discusses defines
            explores summarizes
            介绍 描述 讲解 阐述 探讨 讨论 分享 概述 讲述
        """,
        "proposing": """
            propose proposes suggest recommend argue believe
            提出 提议 建议 推荐 认为 主张
        """,
        "announcing": """
            announce announcing released release launch pleased excited happy proud today
            available introducing
            发布 宣布 推出 正式 高兴 上线 开源 发布会
        """,
        "deciding": """
            decided decision agreed approved resolved consensus voted chose chosen adopt accepted
            unanimously passed
            决定 决议 同意 批准 达成 采用 选择
        """,
        "cause": """
            cause caused root due because triggered resulted led reason
            原因 导致 由于 因为 造成 引起 根因 引发
        """,
        "incident": """
            outage incident unavailable failed failure unable down degraded downtime affected
            impact errors
            故障 事故 中断 不可用 失败 影响
        """,
        "fix": """
            fixed fix resolved restored mitigated reverted rollback solution solve prevent
            修复 解决 恢复 回滚 解决方案 方案
        """,
        "problem": """
            problem challenge difficult hard lack currently limitation cannot
            问题 挑战 痛点 困难 缺乏 无法 难以
        """,
        "importance": """
            important key main primary core major essential crucial biggest fundamental central
            significant highlights notable
            重要 关键 主要 核心 最大 本质 根本 重点 亮点 重大
        """,
        "concluding": """
            conclusion summary overall ultimately short tldr takeaway found findings
            总之 综上 综上所述 总结 总的来说 总体 结论 简而言之 发现 表明 总而言之
        """,
        "offering": """
            provides allows enables lets helps supports offers makes
            提供 支持 允许 帮助 实现 用于 用来 能够
        """,
        "product": """
            tool library framework platform plugin package system service project program utility
            工具 框架 平台 插件 系统 项目 组件 一款 一种 一套
        """,
        "change": """
            new now adds added improved improvements longer deprecated removed breaking faster
            新增 新 优化 改进 提升 增强 废弃 移除 升级 特性
        """,
        "obligation": """
            must required shall should prohibited never
            必须 应当 不得 禁止 应该 需要
        """,
        "example": """
            example instance e.g suppose imagine say
            例如 比如 举例 示例 例子 假设 譬如 假如
        """,
        "pointing elsewhere": """
            see below above following follows here figure table link refer details information
            read learn
            如下 下图 上图 以下 参考 参见 详见 链接 所示 详情 下面 请参阅 更多
        """,
        "courtesy": """
            thanks thank grateful contributors welcome please feedback contact questions join hope
            tuned
            感谢 谢谢 欢迎 联系 反馈 关注 希望 敬请 致谢
        """,
        "instruction": """
            click run install open select enter type copy command file directory folder
            点击 运行 执行 安装 打开 输入 命令 文件 目录
        """,
        "aside": """
            note also however although though maybe probably actually just anyway
            注意 另外 此外 当然 不过 可能 也许 其实
        """,
        "I": "i my me 我 笔者",
        "we": "we our us 我们",
        "you": "you your 你 您 大家",
        "pronoun": """
            it they them he she these those that
            它 它们 他们 他 她 这些 这样 这个 那 其 该 此
        """,
        "condition": "if when unless once 如果 若 当",
        "legal": "license licensed copyright trademark warranty 版权 许可证 转载",
        "being": "is are 是",
        "future": "will 将",
    }
)

IN_HEADINGS = WordKinds(
    {
        "summary": """
            summary abstract tldr tl overview synopsis highlights takeaways executive
            摘要 概述 概要 概览 简述 亮点 导读 要点 重点
        """,
        "introduction": """
            introduction intro about what description
            简介 介绍 前言 引言 什么 关于
        """,
        "goal": "goal goals purpose objective mission scope aim 目标 目的 宗旨",
        "motive": """
            motivation background context why problem rationale
            背景 动机 为什么 问题
        """,
        "decision": """
            decision decisions proposal solution outcome resolution design proposed
            决定 方案 决议 设计
        """,
        "cause": "cause causes root impact happened 原因 影响",
        "conclusion": """
            conclusion conclusions results findings closing final wrapping
            总结 结论 小结 结语 结果
        """,
        "features": "features new changes improvements breaking 特性 功能 特点 新增 优势",
        "setup": """
            installation install usage setup prerequisites requirements build configuration
            running testing started step
            安装 使用 配置 部署 准备 步骤 编译 运行
        """,
        "back matter": """
            references license acknowledgements acknowledgments thanks contributors contributing
            links resources contact credits authors attendees attendance present further related
            appendix see
            参考 致谢 贡献 链接 许可 联系 作者 附录 参考资料 相关 鸣谢
        """,
        "detail": """
            example examples timeline alternatives faq questions notes non agenda
            示例 例子 常见问题 注意事项
        """,
        "next steps": "action actions next future lessons 计划 未来 展望 后续",
    }
)
