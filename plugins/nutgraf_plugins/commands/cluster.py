from argparse import ArgumentParser, Namespace
from dataclasses import replace

import nutgraf
from nutgraf import Keyword, cli
from nutgraf.settings import SUMMARY_STAGES


class Cluster:
    """Group documents by topic, and give each group keywords and a summary.

    examples:
      nutgraf cluster articles/
      nutgraf cluster articles/ --threshold 0.5 -n 2 --json
    """

    @nutgraf.hookimpl
    def add_arguments(self, parser: ArgumentParser) -> ArgumentParser:
        cli.add_budget_arguments(parser)
        cli.add_control_arguments(parser)
        cli.add_input_arguments(parser)
        cli.add_exclude_argument(parser)
        cli.add_stage_arguments(parser, "clusterer", *SUMMARY_STAGES, "extractor")
        parser.add_argument(
            "--threshold", type=float, metavar="T", help="0 to 1; higher gives smaller groups"
        )
        parser.add_argument("--json", action="store_true", help="print one object a group")
        return parser

    @nutgraf.hookimpl
    def run_command(self, arguments: Namespace) -> int:
        budget, pipeline = cli.budget_from(arguments), cli.pipeline_from(arguments)
        controls = cli.keyword_options_from(arguments)
        controls.pop("count", None)  # that is the clusterer's to say
        inputs = cli.Inputs(pipeline, arguments.files, arguments.exclude)
        read = list(inputs)
        clusters = pipeline.cluster(
            [document for _, document in read], threshold=arguments.threshold
        )
        for number, cluster in enumerate(clusters, 1):
            names, documents = zip(*(read[index] for index in cluster.documents), strict=True)
            summary = pipeline.summarize(documents, budget=budget)
            if controls and cluster.keywords:
                allowed = pipeline.keywords(documents, count=len(cluster.keywords), **controls)
                cluster = replace(cluster, keywords=_among_all(allowed, cluster.documents))
            if arguments.json:
                record = {**cluster.to_dict(), "files": names, "summary": summary.to_dict()}
                # As in the keywords' spans, a document's number counts through all the inputs.
                for sentence in record["summary"]["sentences"]:
                    sentence["document"] = cluster.documents[sentence["document"]]
                cli.print_json(record)
                continue
            cli.print_line(f"==> {number}. {', '.join(map(str, cluster.keywords))} <==")
            for line in (*(f"  {name}" for name in names), *map(str, summary.sentences), ""):
                cli.print_line(line)
        return inputs.status


def _among_all(keywords: list[Keyword], numbers: list[int]) -> list[Keyword]:
    """The keywords of one group, with each document's number among all the inputs."""
    return [
        replace(each, spans=[span._replace(document=numbers[span.document]) for span in each.spans])
        for each in keywords
    ]
