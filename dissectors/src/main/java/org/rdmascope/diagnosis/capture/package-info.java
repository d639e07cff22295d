/** Checks that judge the capture as a whole, or one connection beside others. */
package org.rdmascope.diagnosis.capture;
