package algorithms

func binaryFile() Description {
	return Description{
		Name:    "binary",
		Summary: "The bytes of a file, such as a placeholder picture. Of several files, the value picks one.",
		Params:  []Param{{Name: "file", Type: blobsParam, Required: true, Summary: "A file, or a list of files."}},
		Kinds:   []Kind{Binary},
		New:     newBinaryFile,
	}
}

func newBinaryFile(s *Setup) func() Func {
	s.trusted = true
	blobs, c, secret := s.argument("file").blobs, newColumn(s.Type), s.secret("binary")
	for _, b := range blobs {
		if !c.roomFor(b.data) {
			s.Problemf("file", "%s has %d bytes, and the column holds %s", b.name, len(b.data), c.describe())
		}
	}
	return func() Func {
		hash := secret.Hash()
		return func(dst, value []byte, _ [][]byte) ([]byte, Outcome) {
			var random uint64
			if len(blobs) > 1 {
				random, _ = hash.Sum(value)
			}
			return append(dst, blobs[random%uint64(len(blobs))].data...), Masked
		}
	}
}
