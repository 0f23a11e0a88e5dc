// @ref LLP 1: want(file)
using System;

namespace Shop.Sales
{
    /// @ref LLP 1: want(type Shop.Sales.Cart)
    [Serializable]
    public class Cart<T>
    {
        // @ref LLP 1: want(constant Shop.Sales.Cart.Limit)
        private const int Limit = 9;
        #region State
        // @ref LLP 1: want(property Shop.Sales.Cart.Total)
        public int Total { get; set; }
        int count; // @ref LLP 1: want(field Shop.Sales.Cart.count)
        // @ref LLP 1: want(orphan Shop.Sales.Cart)
        #endregion

        [Obsolete]
        // @ref LLP 1: want(method Shop.Sales.Cart.Add)
        public void Add(T item)
        {
            // @ref LLP 1: want(variable Shop.Sales.Cart.Add.note)
            var note = @"
            // @ref LLP 1: want(string)
            ";
            // @ref LLP 1: want(statement Shop.Sales.Cart.Add)
            Log(note);
        }

        // @ref LLP 1: want(method Shop.Sales.Cart.operator +)
        public static Cart<T> operator +(Cart<T> a, T b) => a;
    }

    enum Size
    {
        // @ref LLP 1: want(variant Shop.Sales.Size.Small)
        Small,
    }
}

// @ref LLP 1: want(type Reader)
class Reader : IDisposable
#if MODERN
    , IAsyncDisposable
#endif
{
    // @ref LLP 1: want(method Reader.Read)
    int Read()
#if MODERN
        => ReadSpan();
#else
        { return 0; }
#endif
}
