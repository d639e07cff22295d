/** Opens captures, and makes one stream of several taps that saw the same packets, before the engine reads it. */
package org.rdmascope.taps;
