from analyzer.review.training.stages import main

if __name__ == "__main__":
    main()
