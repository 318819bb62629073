// What iOS lacks before 15.4, and is too handy to do without.

if (!Array.prototype.at) {
  Object.defineProperty(Array.prototype, "at", {
    configurable: true,
    writable: true,
    /** @param {number} index */
    value(index) {
      return this[index < 0 ? this.length + index : index];
    },
  });
}
