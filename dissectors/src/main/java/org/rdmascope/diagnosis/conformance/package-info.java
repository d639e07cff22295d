/** Who broke a rule of a protocol first. */
package org.rdmascope.diagnosis.conformance;
