package pb

//go:generate go -C ../../../tools/protogen run . ../.. xmtp/internal/pb

const (
	identityAPI = "/xmtp.identity.api.v1.IdentityApi/"
	mlsAPI      = "/xmtp.mls.api.v1.MlsApi/"
)

// The node's methods.
const (
	GetInboxIDs              = identityAPI + "GetInboxIds"
	PublishIdentityUpdate    = identityAPI + "PublishIdentityUpdate"
	GetIdentityUpdates       = identityAPI + "GetIdentityUpdates"
	VerifyContractSignatures = identityAPI + "VerifySmartContractWalletSignatures"

	UploadKeyPackage         = mlsAPI + "UploadKeyPackage"
	FetchKeyPackages         = mlsAPI + "FetchKeyPackages"
	SendGroupMessages        = mlsAPI + "SendGroupMessages"
	SendWelcomeMessages      = mlsAPI + "SendWelcomeMessages"
	QueryGroupMessages       = mlsAPI + "QueryGroupMessages"
	QueryWelcomeMessages     = mlsAPI + "QueryWelcomeMessages"
	SubscribeGroupMessages   = mlsAPI + "SubscribeGroupMessages"
	SubscribeWelcomeMessages = mlsAPI + "SubscribeWelcomeMessages"
	GetNewestGroupMessage    = mlsAPI + "GetNewestGroupMessage"
	BatchPublishCommitLog    = mlsAPI + "BatchPublishCommitLog"
	BatchQueryCommitLog      = mlsAPI + "BatchQueryCommitLog"

	FetchCutover = "/xmtp.migration.api.v1.D14nMigrationApi/FetchD14nCutover"
)

// Body returns the content of a welcome or of a pointer to one.
func (w *WelcomeInput) Body() *WelcomeInput_Body {
	if pointer := w.GetPointer(); pointer != nil {
		return pointer
	}
	return w.GetV1()
}

// Body returns the content of a welcome or of a pointer to one.
func (w *WelcomeMessage) Body() *WelcomeMessage_Body {
	if pointer := w.GetPointer(); pointer != nil {
		return pointer
	}
	return w.GetV1()
}
