/** What sets failures apart from like work that succeeded. */
package org.rdmascope.diagnosis.contrast;
