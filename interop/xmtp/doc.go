// Package xmtp holds Souk's XMTP code against @xmtp/node-sdk. Run it as interop/run xmtp.
// Set XMTP_LOG=Debug and pass -v to see libxmtp's log, the only place where it says why it dropped a welcome.
package xmtp
