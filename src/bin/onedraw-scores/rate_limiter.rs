//! Submission rate limiting.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use crate::clients::ClientId;

const PERIOD: Duration = Duration::from_secs(60);

/// Per-client GCRA (generic cell rate algorithm) rate limiter.
pub struct RateLimiter {
    emission_interval: Duration,
    /// Each client's theoretical arrival time. One in the past is equivalent to no entry.
    arrival_times: HashMap<ClientId, Instant>,
    next_cleanup: Instant,
}

impl RateLimiter {
    /// The emission interval is 60 s / `requests_per_minute`, and the burst size is
    /// `requests_per_minute`.
    pub fn new(requests_per_minute: NonZeroU32) -> Self {
        let emission_interval = PERIOD / requests_per_minute.get();
        Self { emission_interval, arrival_times: HashMap::new(), next_cleanup: Instant::now() }
    }

    /// Counts a request from `client`, or returns the time until one is permitted.
    pub fn try_acquire(&mut self, client: ClientId, now: Instant) -> Result<(), Duration> {
        if now >= self.next_cleanup {
            self.arrival_times.retain(|_, arrival_time| *arrival_time > now);
            self.next_cleanup = now + PERIOD;
        }
        let arrival_time = self.arrival_times.entry(client).or_insert(now);
        let backlog = arrival_time.saturating_duration_since(now) + self.emission_interval;
        if backlog > PERIOD {
            return Err(backlog - PERIOD);
        }
        *arrival_time = now + backlog;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use super::*;

    #[test]
    fn permits_a_burst_then_enforces_the_rate_and_removes_idle_clients() {
        let mut limiter = RateLimiter::new(3.try_into().unwrap());
        let [first, second] = [1, 2].map(|host| IpAddr::from([192, 0, 2, host]).into());
        let start = Instant::now();
        let mut get_delay = |client, seconds| {
            let result = limiter.try_acquire(client, start + Duration::from_secs(seconds));
            result.err().unwrap_or_default().as_secs()
        };
        let delays = [0, 0, 0, 0, 15, 20, 20].map(|seconds| get_delay(first, seconds));
        assert_eq!(delays, [0, 0, 0, 20, 5, 0, 20]);
        assert_eq!(get_delay(second, 20), 0);
        assert_eq!([999; 4].map(|seconds| get_delay(first, seconds)), [0, 0, 0, 20]);
        assert_eq!(limiter.arrival_times.len(), 1);
    }
}
