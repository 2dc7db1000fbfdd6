package settlement

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/internal/ajv"
	"github.com/souk/souk/internal/jsjson"
)

// Work is what a receipt says was done. All of it is the worker's own claim.
type Work struct {
	Version Version
	// TaskID is like "v2:standard:42" in V2, and like "42" in V1.
	TaskID         string
	MilestoneIndex int64 // V1 only
	Worker         common.Address
	CompletedAt    time.Time // written in UTC, to the millisecond
	Artifacts      []Artifact

	// The rest is optional.
	GitProvenance       *GitProvenance
	DeterministicOutput *DeterministicOutput
	TestResults         *TestResults
	Availability        *Availability // V2 only
	PreviousReceiptHash string
}

// GitProvenance says which commit holds the work.
type GitProvenance struct {
	Repository string `json:"repository,omitempty"`
	Commit     string `json:"commit,omitempty"`
	DiffHash   string `json:"diffHash,omitempty"`
}

// DeterministicOutput says how to reproduce the work.
type DeterministicOutput struct {
	InputHash  string `json:"inputHash,omitempty"`
	OutputHash string `json:"outputHash,omitempty"`
	// VerifierCommand comes from the worker. Never run it.
	VerifierCommand string `json:"verifierCommand,omitempty"`
}

// TestResults sums up the worker's own test run.
type TestResults struct {
	Passed     int64  `json:"passed"`
	Failed     int64  `json:"failed"`
	ReportHash string `json:"reportHash,omitempty"`
}

// Availability says where the work can be fetched, and when that last worked.
type Availability struct {
	RetrievalURI     string
	VerifiedAt       time.Time
	ContentAddressed bool
}

const schemaVersionV1 = "azzle-receipt-v1"

// object returns w as the members of a receipt.
func (w *Work) object() (jsjson.Object, error) {
	version, err := w.Version.resolve()
	switch {
	case err != nil:
		return nil, err
	case w.TaskID == "" || w.Worker == (common.Address{}) || w.CompletedAt.IsZero():
		return nil, errors.New("set TaskID, Worker and CompletedAt")
	case version == V1 && w.Availability != nil:
		return nil, errors.New("only V2 has Availability")
	case version == V2 && w.MilestoneIndex != 0:
		return nil, errors.New("only V1 has MilestoneIndex")
	}

	type availability struct {
		RetrievalURI     string `json:"retrievalUri"`
		VerifiedAt       string `json:"verifiedAt"`
		ContentAddressed bool   `json:"contentAddressed"`
	}
	wire := struct {
		SchemaVersion       string               `json:"schemaVersion"`
		TaskID              string               `json:"taskId"`
		MilestoneIndex      *int64               `json:"milestoneIndex,omitempty"`
		Worker              string               `json:"worker"`
		CompletedAt         string               `json:"completedAt"`
		Artifacts           []Artifact           `json:"artifacts"`
		GitProvenance       *GitProvenance       `json:"gitProvenance,omitempty"`
		DeterministicOutput *DeterministicOutput `json:"deterministicOutput,omitempty"`
		TestResults         *TestResults         `json:"testResults,omitempty"`
		Availability        *availability        `json:"availability,omitempty"`
		PreviousReceiptHash string               `json:"previousReceiptHash,omitempty"`
	}{
		SchemaVersion:       fmt.Sprintf("azzle-receipt-v%d", version),
		TaskID:              w.TaskID,
		Worker:              strings.ToLower(w.Worker.Hex()),
		CompletedAt:         ajv.FormatTime(w.CompletedAt),
		Artifacts:           append([]Artifact{}, w.Artifacts...), // none is [], not null
		GitProvenance:       w.GitProvenance,
		DeterministicOutput: w.DeterministicOutput,
		TestResults:         w.TestResults,
		PreviousReceiptHash: w.PreviousReceiptHash,
	}
	if version == V1 {
		wire.MilestoneIndex = &w.MilestoneIndex
	}
	if a := w.Availability; a != nil {
		wire.Availability = &availability{a.RetrievalURI, ajv.FormatTime(a.VerifiedAt), a.ContentAddressed}
	}
	text, err := json.Marshal(wire)
	if err != nil {
		return nil, err
	}
	return jsjson.Parse(text)
}

// readWork reads a receipt that meets the schema. It does not use
// encoding/json, which would let "Worker" stand in for the validated "worker".
func readWork(o jsjson.Object) Work {
	w := Work{
		Version:             V2,
		TaskID:              stringAt(o, "taskId"),
		Worker:              common.HexToAddress(stringAt(o, "worker")),
		CompletedAt:         timeAt(o, "completedAt"),
		PreviousReceiptHash: stringAt(o, "previousReceiptHash"),
	}
	if stringAt(o, "schemaVersion") == schemaVersionV1 {
		w.Version, w.MilestoneIndex = V1, integerAt(o, "milestoneIndex")
	} else if a, ok := o["availability"].(jsjson.Object); ok {
		w.Availability = &Availability{stringAt(a, "retrievalUri"), timeAt(a, "verifiedAt"), a["contentAddressed"] == true}
	}
	artifacts, _ := o["artifacts"].([]any)
	for _, item := range artifacts {
		a, _ := item.(jsjson.Object)
		w.Artifacts = append(w.Artifacts, Artifact{
			Type:     ArtifactType(stringAt(a, "type")),
			Hash:     common.HexToHash(stringAt(a, "hash")),
			URI:      stringAt(a, "uri"),
			MIMEType: stringAt(a, "mimeType"),
		})
	}
	if g, ok := o["gitProvenance"].(jsjson.Object); ok {
		w.GitProvenance = &GitProvenance{stringAt(g, "repository"), stringAt(g, "commit"), stringAt(g, "diffHash")}
	}
	if d, ok := o["deterministicOutput"].(jsjson.Object); ok {
		w.DeterministicOutput = &DeterministicOutput{stringAt(d, "inputHash"), stringAt(d, "outputHash"), stringAt(d, "verifierCommand")}
	}
	if t, ok := o["testResults"].(jsjson.Object); ok {
		w.TestResults = &TestResults{integerAt(t, "passed"), integerAt(t, "failed"), stringAt(t, "reportHash")}
	}
	return w
}
