"""Which way is better for a metric, where its name makes that plain."""

import re

LOWER = re.compile(
    r"loss(es)?|err(or)?s?|regrets?|latenc(y|ies)|delays?|runtime|costs?|[wcb]er|r?ms[el]|rmsle|ma[ep]e?|nll|ppl|"
    r"perplexity|bp[bcd]|fid|ece|brier|collisions?|crash(es)?|fail(ure)?s?|falls?|timeouts?|violations?|logloss|"
    r"eer|rtf|wall|mem|memory|vram|lpips|hausdorff|mase|smape|crps|misclassified"
)
HIGHER = re.compile(
    r"acc|accurac(y|ies)|returns?|ret|rew|rewards?|success(es)?|wins?|winrate|solved|f1|auc|auroc|"
    r"precision|recall|(sacre)?bleu|rougel?|meteor|cider|comet|pesq|stoi|auprc|map\d+|mcc|kappa|sharpe|qps|"
    r"em|exact|hits?|sensitivity|specificity|spearman|pearson|elo|mos|spl|profit|coverage|m?iou|psnr|ssim|ndcg|mrr|r2|throughput|dice|chrf|fps"
)
UNSETTLING = re.compile(
    r"neg(ative)?|minus|inv(erse)?|no[nt]?|free|without|avoid\w*|reduc\w+|decrease|drop|improve\w*|gain|sav\w+|"
    r"delta|diff\w*|gap|change|std|var(iance)?|to|until|before|between|rank"
)
"""Words that may turn a name around: negative loss, steps to success."""
NEUTRAL = frozenset(("score", "scores", "top1", "top5", "optimal", "correct"))
"""Higher is better, unless another word says otherwise: top1_error."""
THROUGHPUT = re.compile(r"(tokens|samples|images|frames|steps|queries|requests)[ _]?(/|per)[ _]?s(ec(ond)?)?\b")
WORD = re.compile(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*")


def words_in(name: str) -> list[str]:
    words = [word.lower() for word in WORD.findall(name)]
    words += re.findall(r"[a-z\d]+", name.lower())  # mIoU is no camel case
    return words + [word.rstrip("0123456789") for word in words]


def lower_is_better(name: str) -> bool | None:
    """None where the name does not say, or says both."""
    words = words_in(name) + ["throughput"] * bool(THROUGHPUT.search(name))
    lower, higher, unsettled = (any(map(kind.fullmatch, words)) for kind in (LOWER, HIGHER, UNSETTLING))
    if unsettled or (lower and higher):
        return None
    return True if lower else False if higher or NEUTRAL.intersection(words) else None
