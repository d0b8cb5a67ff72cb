from argparse import ArgumentParser, Namespace
from pathlib import Path

import nutgraf
from nutgraf import UsageError, cli, stored
from nutgraf_plugins.learning.records import add_record_arguments, read_records


class Train:
    """Fit a ranker on your reference summaries or key points, or an extractor on your keywords.

    Each line of DATA is a JSON object with "text" (or "documents"), and labels:
    "references" or "points" for a ranker, "keywords" or "accepted" for an extractor.

    examples:
      nutgraf train minutes.jsonl --part train -o minutes.model
      nutgraf summarize monday.txt --ranker auto:model=minutes.model
      nutgraf train tagged.jsonl.gz --extractor auto -o tags.model
    """

    @nutgraf.hookimpl
    def add_arguments(self, parser: ArgumentParser) -> ArgumentParser:
        add_record_arguments(parser)
        parser.add_argument("-o", "--output", type=Path, required=True, metavar="MODEL")
        cli.add_input_arguments(parser, with_files=False)
        cli.add_stage_arguments(parser, "ranker", "extractor")
        return parser

    @nutgraf.hookimpl
    def run_command(self, arguments: Namespace) -> int:
        if arguments.ranker and arguments.extractor:
            raise UsageError("train a ranker or an extractor, not both at once")
        # Each set counts about equally, so files such as a.en.jsonl and a.zh.jsonl are kept apart.
        records = [
            {**record, "set": str(path)}
            for path in arguments.data
            for record in read_records(path, arguments.part)
        ]
        summaries = sum(bool(each.get("references") or each.get("points")) for each in records)
        stage = (
            "ranker" if arguments.ranker or (summaries and not arguments.extractor) else "extractor"
        )
        stored.check_output(arguments.output, stage, arguments.data)
        name = (getattr(arguments, stage) or "auto").partition(":")[0]
        pipeline = cli.pipeline_from(arguments).replace(**{stage: getattr(arguments, stage)})
        path = pipeline.train(stage, records, arguments.output)
        if stage == "ranker" and 0 < summaries < len(records):
            cli.report(f"{len(records) - summaries} records have only keywords; see --extractor")
        cli.report(f"read {len(records)} records; use the model with --{stage} {name}:model={path}")
        return 0
