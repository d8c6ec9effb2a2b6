import pytest

from engine.evidence.direction import lower_is_better

NAMES = {
    True: "val_loss Loss/train wer test_WER regret latency_ms p99Latency top1_error RMSE perplexity fall_rate "
    "collisions brier_score losses/value_loss",
    False: "accuracy top5acc return eval/mean_reward rollout/ep_rew_mean AverageEpRet success_rate F1 score mIoU "
    "exact_match sacrebleu tokens_per_s",
    None: "value time length glossiness power terror neg_log_loss error_reduction collision_free_rate "
    "steps_to_success win_loss_ratio reward_std résultat",
}


@pytest.mark.parametrize(("lower", "names"), NAMES.items())
def test_a_name_gives_a_direction_only_where_it_is_plain(lower, names):
    assert [name for name in names.split() if lower_is_better(name) is not lower] == []
