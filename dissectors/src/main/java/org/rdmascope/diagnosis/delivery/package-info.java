/** Packets that had to be sent again or never got through, and why. */
package org.rdmascope.diagnosis.delivery;
