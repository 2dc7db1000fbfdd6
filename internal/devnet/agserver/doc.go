// Package agserver is the devnet's Agoragentic: discovery, registration, buying, receipts,
// mandates, selling, A2A and federation, with a balance for each agent.
//
// It starts frozen, as the real platform is. It shares no types with the client, so that one
// checks the other. docs/devnet.md lists what it assumes where the platform's behaviour is unknown.
package agserver
