package format

import "errors"

func isJSON(content []byte) bool      { return len(content) > 0 && content[0] == '{' }
func (s *source) readJSON() error     { return errors.ErrUnsupported }
func (s *source) readParquet() error  { return errors.ErrUnsupported }
func (s *source) readArrow() error    { return errors.ErrUnsupported }
func (s *source) readWorkbook() error { return errors.ErrUnsupported }
