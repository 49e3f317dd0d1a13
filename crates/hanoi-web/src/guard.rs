//! Who may use the server.
//!
//! Another site can reach a local server through its visitor's browser in two ways. It can send a
//! request outright, which then carries that site's `Origin`. Or it can point its own name at this
//! machine, and then the request carries that name as `Host`. So both headers must be our own.

use axum::extract::connect_info::Connected;
use axum::http::header::{HOST, ORIGIN};
use axum::http::{HeaderMap, uri::Authority};
use axum::serve::IncomingStream;
use socket2::{SockRef, TcpKeepalive};
use std::net::IpAddr;
use std::time::Duration;
use tokio::net::TcpListener;

/// How long a connection is silent before the system asks whether its other end is still there.
const SILENCE: Duration = Duration::from_secs(120);

/// The addresses at the two ends of a connection.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ends {
    pub(crate) ours: Option<IpAddr>,
    pub(crate) theirs: IpAddr,
}

impl Connected<IncomingStream<'_, TcpListener>> for Ends {
    fn connect_info(stream: IncomingStream<'_, TcpListener>) -> Self {
        // Answers are small and someone is waiting for each, so none is held back to fill a packet.
        let _ = stream.io().set_nodelay(true);
        // A phone that leaves the room closes nothing, and a term of them would use up every socket.
        let _ =
            SockRef::from(stream.io()).set_tcp_keepalive(&TcpKeepalive::new().with_time(SILENCE));
        let ours = stream.io().local_addr().ok().map(|address| address.ip().to_canonical());
        Self { ours, theirs: stream.remote_addr().ip().to_canonical() }
    }
}

impl Ends {
    /// Whether the browser runs on the server's own machine.
    pub(crate) fn is_local(self) -> bool {
        self.theirs.is_loopback() || Some(self.theirs) == self.ours
    }

    /// Refuses a request that was meant for another host or comes from another site's page.
    pub(crate) fn admit(self, headers: &HeaderMap, names: &[String]) -> Result<(), &'static str> {
        let host = headers.get(HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
        let Some(host) = host.filter(|host| self.is_ours(host.host(), names)) else {
            return Err("this server does not go by that name; use its address, or start it with \
                        --allow-host NAME");
        };
        let own = format!("http://{host}");
        let mut origins = headers.get_all(ORIGIN).iter();
        if origins.all(|origin| origin.as_bytes().eq_ignore_ascii_case(own.as_bytes())) {
            Ok(())
        } else {
            Err("this server answers only its own page")
        }
    }

    /// The port is left out of it, since a tunnel changes the port.
    fn is_ours(self, host: &str, names: &[String]) -> bool {
        match host.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(address) => address.is_loopback() || Some(address) == self.ours,
            Err(_) => (names.iter().map(String::as_str).chain(["localhost"]))
                .any(|name| name.eq_ignore_ascii_case(host)),
        }
    }
}
