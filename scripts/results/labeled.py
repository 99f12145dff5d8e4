"""Score each system on the human-labeled test sets."""

from literalize.evaluation.labeled import read_labeled_verbs
from literalize.evaluation.metrics import score_detection, score_paraphrases
from scripts.locations import DATA
from scripts.results.systems import build_systems

DETECTION_SETS = ("vua/verbs_test", "meta4xnli/verbs_test", "moh/moh_x", "trofi/trofi")
PARAPHRASE_SETS = {
    "munch/verbs": {"vua_split": "test"},
    "swords/verbs_test": {},
    "coinco/verbs_test": {},
}


def main() -> None:
    for system, literalizer in build_systems().items():
        pipeline = literalizer.pipeline
        for name in DETECTION_SETS:
            targets = list(read_labeled_verbs(DATA / f"{name}.jsonl", "label", {}))
            metrics = score_detection(pipeline, targets)
            summary = f"P {metrics['precision'].value:.2f} R {metrics['recall'].value:.2f}"
            print(f"{system}, {name} ({len(targets)}): {summary} F1 {metrics['f1']:.3f}")
        for name, row_filter in PARAPHRASE_SETS.items():
            targets = list(read_labeled_verbs(DATA / f"{name}.jsonl", "gold", row_filter))
            metrics = score_paraphrases(pipeline, targets)
            summary = (
                f"P@1 {metrics['p@1'].value:.2f} MAP {metrics['map']:.2f} MRR {metrics['mrr']:.3f}"
            )
            print(f"{system}, {name} ({metrics['verbs']}): {summary}")
        literal = [
            target
            for target in read_labeled_verbs(DATA / "moh/moh.jsonl", "label", {})
            if not target.gold
        ]
        rewrites = literalizer.stream(target.sentence for target in literal)
        pairs = zip(literal, rewrites, strict=True)
        edited = sum(
            any(metaphor.start == target.start for metaphor in rewrite.metaphors)
            for target, rewrite in pairs
        )
        print(f"{system}, moh: {edited} of {len(literal)} literal uses edited")


if __name__ == "__main__":
    main()
