package command

import "regexp"

// withheld matches Souk's variables, the platforms', and the names under which
// their SDKs look for a wallet's key or for a node's URL, which may hold an API key.
var withheld = regexp.MustCompile(`(?i)^((SOUK|AZZLE|RELAYZERO|AGORAGENTIC|XMTP|X402|MPP)_[^=]*|` +
	`((EVM|ETH|BASE|SVM|SOLANA|WALLET|AGENT|POSTER|WORKER|VERIFIER)_)?(PRIVATE_KEY|WALLET_KEY|KEYPAIR|MNEMONIC|SEED_PHRASE|RPC_URL)|` +
	`(EVM|SOLANA|WALLET)_SECRET_KEY)=`)

func withoutSecrets(env []string) []string {
	kept := []string{} // to package exec, nil means all of this process's variables
	for _, pair := range env {
		if !withheld.MatchString(pair) {
			kept = append(kept, pair)
		}
	}
	return kept
}
