"""Settings for the whole suite."""

from hypothesis import HealthCheck, settings

# Seeded, and not judged by the clock, so that a busy machine changes no result.
settings.register_profile(
    "kartentisch", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("kartentisch")
