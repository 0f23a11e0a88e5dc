using System;

// @ref LLP 1: want(type ITag)
public interface ITag;

// @ref LLP 1: want(type Created)
public sealed class Created(
    int id
) : Event(id);

static class Text {
    extension(string text) {
        // @ref LLP 1: want(property Text.IsBlank)
        public bool IsBlank => text == "";
    }

    // @ref LLP 1: want(method Text.Trim)
    static void Trim() { }
}
